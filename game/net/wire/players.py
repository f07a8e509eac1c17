"""Players as messages describe them, and back."""

from voxelsea.game.core.player import Player
from voxelsea.game.items.inventory import CARRIED, FIRST_GEAR
from voxelsea.game.items.stacks import EMPTY, Stack
from voxelsea.game.net.wire.messages import POSE_GRAINS, Appearance, Body, Pose, Vitals
from voxelsea.game.protocol.roles import Role


def body_of(player: Player) -> Body:
    return Body(
        player.position,
        player.velocity,
        player.flying,
        player.crouching,
        player.sprinting,
        player.ride,
        player.hull,
    )


def set_body(player: Player, body: Body) -> None:
    player.place(body.position)
    player.velocity = body.velocity
    player.flying = body.flying
    player.crouching = body.crouching
    player.sprinting = body.sprinting
    player.ride = body.ride
    player.hull = body.hull


def vitals_of(player: Player) -> Vitals:
    return Vitals(
        player.health,
        player.breath,
        player.hurt_ticks,
        player.food,
        player.burn_ticks,
        player.conduit_ticks > 0,
        player.bobber,
    )


def set_vitals(player: Player, vitals: Vitals) -> None:
    player.health = vitals.health
    player.breath = vitals.breath
    player.hurt_ticks = vitals.hurt_ticks
    player.food = vitals.food
    player.burn_ticks = vitals.burn_ticks
    player.conduit_ticks = int(vitals.has_conduit_power)
    player.bobber = vitals.bobber


def appearance_of(player: Player, role: Role) -> Appearance:
    face, back, legs, feet = (stack.item for stack in player.inventory.stacks[FIRST_GEAR:CARRIED])
    held = player.inventory.held
    return Appearance(
        player.name,
        player.nickname,
        role,
        player.mode,
        player.skin,
        held,
        (face, back, legs, feet),
    )


def set_appearance(player: Player, appearance: Appearance) -> None:
    """For the stand-in of another player, who has no inventory but what shows."""
    player.nickname = appearance.nickname
    player.set_mode(appearance.mode)
    player.skin = appearance.skin
    player.inventory.hand.stack = _one_of(appearance.held)
    player.inventory.stacks[FIRST_GEAR:CARRIED] = map(_one_of, appearance.worn)


def pose_of(player: Player) -> Pose:
    x, y, z = (round(along * POSE_GRAINS) for along in player.position)
    return Pose(
        player.name,
        (x, y, z),
        round(player.yaw),
        round(player.pitch),
        player.flying,
        player.crouching,
        player.sprinting,
        player.hurt_ticks,
        player.swings % 128,
        player.burn_ticks > 0,
        player.ride,
        player.bobber,
    )


def set_pose(player: Player, pose: Pose) -> None:
    x, y, z = (along / POSE_GRAINS for along in pose.position)
    player.place((x, y, z))
    player.face(pose.yaw, pose.pitch)
    player.flying = pose.flying
    player.crouching = pose.crouching
    player.sprinting = pose.sprinting
    player.hurt_ticks = pose.hurt_ticks
    player.swings = pose.swings
    player.burn_ticks = int(pose.is_burning)
    player.ride = pose.ride
    player.bobber = pose.bobber


def _one_of(item: str) -> Stack:
    return Stack(item, 1) if item else EMPTY
