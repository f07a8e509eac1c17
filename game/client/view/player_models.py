"""Turns the players' bodies into models, held items and name tags to draw."""

from dataclasses import replace

import numpy as np

from voxelsea.game.client.session import Session
from voxelsea.game.client.view.poses import bone_matrices, hip_positions
from voxelsea.game.core.player import Player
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
_TO_HAND = np.column_stack((np.eye(4, 3), (*RIGHT_HAND, 1)))


def shown_skin(session: Session, player: Player) -> str:
    choice = session.settings.skin if player is session.player else player.skin
    return skin_of(choice, player.shown_name)


def with_players(scene: Scene, session: Session, camera: Camera, blend: float) -> Scene:
    """Returns a scene with all the bodies added, at a moment between two ticks."""
    players = session.bodies.players
    if not players:
        return scene
    motions = session.bodies.between_ticks(blend)
    hips = hip_positions(motions)
    # Bodies idle out of step, by an offset that does not change when others come and go.
    offsets = np.array([sum(map(ord, player.name)) for player in players])
    bones = bone_matrices(motions, scene.seconds + offsets)
    heads = hips + (bones[:, SKELETON.index["head"]] @ _HEAD_CENTRE)[:, :3]
    distances = np.linalg.norm(heads - camera.eye, axis=1)
    drawn = (distances > _HEAD_RADIUS) & (distances < camera.distance)
    rows = np.flatnonzero(drawn).tolist()
    is_other = np.array([player is not session.player for player in players])
    names = [player.shown_name for player in players]
    opacities = (drawn & is_other) * np.clip(1 - 1.5 * motions["sneak"], 0, 1)
    return replace(
        scene,
        models=_models(session, rows, hips, bones, motions["hurt"]),
        held_items=_held_items(players, rows, hips, bones),
        name_tags=NameTags(names, np.add(heads, (0, _TAG_HEIGHT, 0)), opacities),
    )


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
    names = [players[row].inventory.held for row in holders]
    hands = bones[holders, SKELETON.index["right_arm"]] @ _TO_HAND
    return HeldItems(names, np.arange(len(names)), hips[holders], hands)
