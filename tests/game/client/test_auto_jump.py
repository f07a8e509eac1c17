"""Jumping up steps without the key."""

import pytest

from voxelsea.game.client.auto_jump import with_auto_jump
from voxelsea.game.protocol.actions import Actions


@pytest.mark.parametrize(
    ("ahead", "held", "jumps"),
    [
        ("fill 0 64 1 0 64 1 stone", ["forward"], True),
        ("fill 0 64 1 0 64 1 stone", ["forward", "sneak"], False),
        ("fill 0 64 1 0 64 1 stone", [], False),
        ("fill 0 64 1 0 65 1 stone", ["forward"], False),
        ("fill 0 64 1 0 64 1 oak_slab", ["forward"], False),
        ("fill 0 64 1 0 64 1 oak_fence", ["forward"], False),
        ("fill 0 64 1 0 64 1 air", ["forward"], False),
    ],
)
def test_it_jumps_only_at_a_step_of_one_block(flat, ahead, held, jumps):
    flat(ahead, "tp 0.5 64 0.5 0 0", "hold forward 5")
    actions = with_auto_jump(Actions(frozenset(held)), flat.player, flat.grid)
    assert ("jump" in actions) == jumps
