"""Turns the players' bodies into models, held items and name tags to draw."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from voxelsea.game.client.boating.floating import FloatingBoat
from voxelsea.game.client.session import Session
from voxelsea.game.client.view.bodies import Motions
from voxelsea.game.client.view.poses import bone_matrices, hip_positions
from voxelsea.game.core.player import Player
from voxelsea.game.items.names import FISHING_ROD
from voxelsea.render.entities.boat_models import SEAT_HEIGHT
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.scene import BoxModels, HeldItems, InstanceBatch, NameTags, Scene
from voxelsea.render.models.player import GEAR, HELMETED, HELMETS, RIGHT_HAND, SKELETON, skin_of
from voxelsea.render.models.registry import PLAYER_MODEL_NUMBERS
from voxelsea.world.base.arrays import F64x1, F64x2, F64x4

HURT_COLOUR = (1.0, 0.1, 0.08)
HURT_OPACITY = 0.55
_HEAD_CENTRE = (0, 16, 0, 1)  # in the model
_TAG_HEIGHT = 0.56  # over that, in blocks
_HEAD_RADIUS = 0.55  # with its hat; from any nearer, a body would fill the picture
_SEATED_HIPS = SEAT_HEIGHT + 0.11
_SEATED_NECK_DEGREES = 85
_ROD_TIP = (0, 1.7, 11.5, 1)  # from the fist, in texels
_TO_HAND = np.column_stack((np.eye(4, 3), (*RIGHT_HAND, 1)))


def shown_skin(session: Session, player: Player) -> str:
    choice = session.settings.skin if player is session.player else player.skin
    return skin_of(choice, player.shown_name)


def shown_item(player: Player) -> str:
    """The picture of what they hold. A rod's has no line once that is cast."""
    held = player.inventory.held
    return f"{held}_cast" if held == FISHING_ROD and player.bobber else held


def with_players(
    scene: Scene, session: Session, camera: Camera, blend: float, boats: Mapping[int, FloatingBoat]
) -> tuple[Scene, dict[str, F64x1]]:
    """Returns a scene with all the bodies added, at a moment between two ticks.

    With it comes the tip of the rod of each player who is fishing.
    """
    players = session.bodies.players
    if not players:
        return scene, {}
    motions = session.bodies.between_ticks(blend)
    seats = {
        row: (boats[player.ride.boat], player.ride.seat)
        for row, player in enumerate(players)
        if player.ride and player.ride.boat in boats
    }
    for row, (boat, seat) in seats.items():
        _sit(motions[row : row + 1], boat, seat)
    hips = hip_positions(motions)
    # Bodies idle out of step, by an offset that does not change when others come and go.
    offsets = np.array([sum(map(ord, player.name)) for player in players])
    bones = bone_matrices(motions, scene.seconds + offsets)
    for row, (boat, seat) in seats.items():
        # The heave is in the bones, or a rider in a trough would be lit as if under water.
        hips[row] = np.subtract(boat.above_seat(seat, _SEATED_HIPS), (0, boat.heave, 0))
        bones[row] = boat.tilt @ bones[row]
        bones[row, :, 1, 3] += boat.heave
    heads = hips + (bones[:, SKELETON.index["head"]] @ _HEAD_CENTRE)[:, :3]
    distances = np.linalg.norm(heads - camera.eye, axis=1)
    drawn = (distances > _HEAD_RADIUS) & (distances < camera.distance)
    rows = np.flatnonzero(drawn).tolist()
    is_other = np.array([player is not session.player for player in players])
    names = [player.shown_name for player in players]
    is_tagged = drawn & is_other & session.sender.view_overrides.shows_name_tags
    opacities = is_tagged * np.clip(1 - 1.5 * motions["sneak"], 0, 1)
    # Both hands of a rower are on the oars, unless one has a line out.
    rowers = [
        row
        for row, (boat, seat) in seats.items()
        if seat == 0 and boat.is_rowed and not players[row].bobber
    ]
    rod_tips = {
        player.name: hips[row] + (bones[row, SKELETON.index["right_arm"]] @ _TO_HAND @ _ROD_TIP)[:3]
        for row, player in enumerate(players)
        if player.bobber
    }
    scene = replace(
        scene,
        models=_models(session, rows, hips, bones, motions["hurt"]),
        held_items=_held_items(players, [row for row in rows if row not in rowers], hips, bones),
        name_tags=NameTags(names, np.add(heads, (0, _TAG_HEIGHT, 0)), opacities),
    )
    return scene, rod_tips


def _sit(motion: Motions, boat: FloatingBoat, seat: int) -> None:
    """Makes one motion that of a rider, who faces the bow and turns only their head."""
    for stance in ("pace", "sneak", "tread", "dive", "fly"):
        motion[stance] = 0
    motion["sit"] = 1
    motion["row"] = seat == 0
    motion["reaches"] = boat.reaches
    motion["body_yaw"] = heading = np.degrees(boat.hull.yaw)
    twist = (motion["yaw"] - heading + 180) % 360 - 180
    motion["yaw"] = heading + np.clip(twist, -_SEATED_NECK_DEGREES, _SEATED_NECK_DEGREES)


def _models(session: Session, rows: list[int], hips: F64x2, bones: F64x4, hurt: F64x1) -> BoxModels:
    """Each piece of gear is a model of its own, which shares its wearer's bones."""
    wearers = []
    numbers = []
    flags = []
    for row in rows:
        player = session.bodies.players[row]
        worn = [slot.stack.item for slot in player.inventory.gear]
        for model in (shown_skin(session, player), *filter(GEAR.__contains__, worn)):
            wearers.append(row)
            numbers.append(PLAYER_MODEL_NUMBERS[model])
            flags.append(0 if HELMETS.isdisjoint(worn) else HELMETED)
    colours = np.empty((len(wearers), 4))
    colours[:, :3] = HURT_COLOUR
    colours[:, 3] = HURT_OPACITY * np.minimum(2 * hurt[wearers], 1)
    extras = np.zeros((len(wearers), 4))
    extras[:, 0] = np.multiply(wearers, len(SKELETON.bones))
    extras[:, 2] = flags
    instances = InstanceBatch(
        positions=hips[wearers],
        sizes=np.ones(len(wearers)),
        states=np.array(numbers, np.uint16),
        colours=colours,
        extras=extras,
    )
    return BoxModels(instances, bones.reshape(-1, 4, 4))


def _held_items(
    players: list[Player], rows: list[int], hips: F64x2, bones: F64x4
) -> HeldItems | None:
    holders = [row for row in rows if players[row].inventory.held]
    if not holders:
        return None
    names = [shown_item(players[row]) for row in holders]
    hands = bones[holders, SKELETON.index["right_arm"]] @ _TO_HAND
    return HeldItems(names, np.arange(len(names)), hips[holders], hands)
