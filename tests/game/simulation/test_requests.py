import math

import pytest

from voxelsea.game.core.player import encode_player
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol import requests
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import Refused
from voxelsea.game.protocol.requests import SlotRef
from voxelsea.game.protocol.roles import Role

NEAR_CHEST, FAR_CHEST = (2, 64, 0), (20, 64, 0)


@pytest.fixture
def bo(server):
    player = server.join("Bo", Role.PLAYER)
    server.run("gamemode survival Bo", "setblock 2 64 0 chest", "setblock 20 64 0 chest", "tick 1")
    server.events("Bo")
    return player


@pytest.mark.parametrize(
    "request_",
    [
        requests.Look(math.nan, 0),
        requests.SetView(100_000, 90),
        requests.SelectSlot(9),
        requests.SelectSlot(-1),
        requests.TakeFromPalette("diamond"),
        requests.PickItem("diamond"),
        requests.Travel((9, 64, 9)),
        requests.ClickSlot(SlotRef(-1)),
        requests.ClickSlot(SlotRef(27, NEAR_CHEST)),
        requests.ShiftClickSlot(SlotRef(0), FAR_CHEST),
        requests.ShiftClickSlot(SlotRef(0), (0, 63, 0)),
        requests.SwapWithHotbar(SlotRef(0), 20),
        requests.ThrowStack(SlotRef(400), whole=True),
        requests.Craft("bedrock", 1),
        requests.Craft("diamond_axe", 1),
        requests.Craft("stick", -1),
        requests.AddWaypoint(""),
    ],
    ids=repr,
)
def test_a_request_that_is_not_allowed_is_refused_and_changes_nothing(server, bo, request_):
    before = encode_player(bo)
    server.submit("Bo", request_)
    server.finish_tasks("Bo")
    assert list(map(type, server.events("Bo"))) == [Refused]
    assert encode_player(bo) == before


def test_two_players_share_a_chest(server, bo):
    ada = server.join("Ada")
    bo.inventory.stacks[0] = Stack("diamond", 5)
    server.submit("Bo", requests.ShiftClickSlot(SlotRef(0), NEAR_CHEST))
    server.submit("Ada", requests.ClickSlot(SlotRef(0, NEAR_CHEST), splitting=True))
    server.submit("Bo", requests.ClickSlot(SlotRef(0, NEAR_CHEST)))
    assert [player.inventory.carried.stack.count for player in (ada, bo)] == [3, 2]


def test_a_line_of_sight_from_elsewhere_is_not_believed(server):
    server.join("Ada")
    sight = (9.5, 66.0, 0.5), (0.0, -1.0, 0.0)
    server.tick()
    server.submit("Ada", requests.Act(Actions(frozenset({"attack"}), sight=sight)))
    server.tick()
    assert server.block(9, 63, 0) == "grass_block"


def test_travelling_by_the_map_needs_the_role_that_tp_does(server):
    server.join("Ada", Role.PLAYER)
    server.submit("Ada", requests.Travel((9, 64, 9)))
    assert server.events("Ada") == [Refused("that needs the role builder")]
