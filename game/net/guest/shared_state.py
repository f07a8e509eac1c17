"""Copies into a guest's simulation what the server says of the clock, the players and signs."""

import math

import numpy as np

from voxelsea.game.core.clock import Clock
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.inventory import Inventory
from voxelsea.game.items.sign_text import SIGN, SignText
from voxelsea.game.net.wire.cell_codec import unpack
from voxelsea.game.net.wire.messages import Clipboard, Update
from voxelsea.game.net.wire.players import set_appearance, set_pose
from voxelsea.world.base.arrays import U16x1
from voxelsea.world.base.space import DAY_TICKS
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.builds import Build
from voxelsea.world.grid.block_entities import BlockEntities, BlockEntity
from voxelsea.world.grid.region import MOST_CELLS

_MOST_DRIFT = 40  # ticks. Less is left alone, since waves and clouds would jump


def follow_clock(own: Clock, server: Clock) -> None:
    if abs(own.tick - server.tick) > _MOST_DRIFT:
        own.tick = server.tick
    drift = (own.time - server.time) % DAY_TICKS
    if min(drift, DAY_TICKS - drift) > _MOST_DRIFT or not server.running:
        own.time = server.time % DAY_TICKS
    own.running = server.running


def follow_players(sim: WorldSimulation, own: Player, update: Update) -> None:
    """Each other player has a stand-in among `sim.players`, which nothing moves but this."""
    for name in set(update.left) - {own.name}:
        del sim.players[name]
        del sim.roles[name]
    for appearance in update.appearances:
        name = appearance.name
        sim.roles[name] = appearance.role
        if name == own.name:
            own.set_mode(appearance.mode)
            continue
        if name not in sim.players:
            sim.players[name] = Player(own.position, Inventory(sim.content.items), name)
        set_appearance(sim.players[name], appearance)
    for pose in update.poses:
        set_pose(sim.players[pose.name], pose)


def follow_signs(signs: BlockEntities, update: Update) -> None:
    for cell, lines in update.signs:
        signs.put(cell, BlockEntity(SIGN, SignText.of(lines)) if lines else None)


def preview_of(clipboard: Clipboard, own_states: U16x1) -> Build:
    """As much of the server's clipboard as the guest shows while pasting."""
    if not 0 < math.prod(clipboard.shape) <= MOST_CELLS:
        raise ValueError("the clipboard is too large")
    if not clipboard.states:
        return Build(np.broadcast_to(np.uint16(AIR), clipboard.shape))
    return Build(own_states[unpack(clipboard.states, np.dtype("<u2"))].reshape(clipboard.shape))
