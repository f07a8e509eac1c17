"""Guests with a field guide, a conduit and a map."""

from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.treasure_maps import destination_of


def test_a_guest_fills_a_guide_of_their_own(party):
    party.run("summon cow 0.5 64 5.5")
    ann = party.join("Ann", at="0.5 64 0.5 0 10")
    bob = party.join("Bob", at="0.5 64 -20 180 0")
    party.until(lambda: "creature/cow" in ann.player.seen)
    party.tick(21)
    party.settle()
    assert "creature/cow" in ann.discoveries
    assert bob.player.seen == ["biome/plains"]


def test_a_guest_has_a_conduits_power_only_near_it(party):
    ann = party.join("Ann", at="0.5 64 0.5 0 0")
    party.run("setblock 0 64 4 conduit")
    party.until(lambda: ann.player.sight == 3.5)
    party.run("setblock 0 64 4 air")
    party.tick(200)
    party.until(lambda: ann.player.sight == 1)


def test_a_guests_map_knows_where_it_leads(party):
    ann = party.join("Ann", at="0.5 64 0.5 0 0")
    party.sim.players["Ann"].inventory.hand.stack = Stack("treasure_map", 1, data="vents -5 40 9")
    party.until(lambda: ann.inventory.held == "treasure_map")
    assert destination_of(ann.inventory.hand.stack) == ("vents", (-5, 40, 9))


def test_a_guest_is_told_what_is_in_a_chest_only_within_reach(party):
    party.run("setblock 0 64 2 chest", "setblock 0 64 20 chest")
    ann = party.join("Ann", at="0.5 64 0.5 0 0")
    party.run("role Ann player")
    assert ann.run("block 0 64 2").data["items"] == {}
    assert "items" not in ann.run("block 0 64 20").data
    party.run("role Ann builder")
    assert ann.run("block 0 64 20").data["items"] == {}
