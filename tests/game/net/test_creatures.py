"""Creatures, combat and hunger for guests."""

import math

import numpy as np
import pytest

from tests.game.net.support import holding, pressing
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.net.server.creature_feed import MOST_RECORDS, REACH, CreatureFeed
from voxelsea.game.net.wire.creature_codec import CREATURE_RECORD, GRAINS
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.requests import Act
from voxelsea.world.base.errors import GameError


@pytest.fixture
def night(survival):
    survival.run("time set midnight", "time stop")
    return survival


def summon(party, kind, place):
    return party.run(f"summon {kind} {place}")["id"]


def seen_by(guest, creature_id):
    return OneCreature.with_id(guest.sim, creature_id)


def test_a_guest_sees_creatures_come_move_and_go(night):
    guest = night.join("Ann", at="0.5 64 0.5")
    night.run("give Ann wheat")
    sheep = summon(night, "sheep", "0.5 64 8.5")
    night.tick(120)
    real, shown = OneCreature.with_id(night.sim, sheep), seen_by(guest, sheep)
    assert math.dist(real.feet, guest.player.position) < 3
    assert math.dist(real.feet, shown.feet) < 0.05
    coats = [own.sim.grid.blocks[own.sim.grid.entities.all.state[0]].name for own in (real, shown)]
    assert (coats[0], shown.height) == (coats[1], 1.3)
    night.run("kill @e[type=sheep]")
    night.until(lambda: sheep not in guest.grid.entities.all.id)


@pytest.mark.slow
def test_a_monster_hurts_a_guest_who_kills_it(night):
    guest = night.join("Ann", at="0.5 64 0.5 0 10")
    night.run("give Ann diamond_sword")
    zombie = summon(night, "zombie", "0.5 64 4.5")
    night.until(lambda: guest.player.health < 20)
    for _ in range(200):
        night.tick(1, {guest: holding("attack")})
    assert not OneCreature.with_id(night.sim, zombie)
    night.settle()
    assert guest.player.inventory.hand.stack.wear == 3
    assert guest.player.position == night.sim.players["Ann"].position


def test_a_guest_feeds_and_shoots(night):
    guest = night.join("Ann", at="0.5 64 0.5 0 30")
    sheep = summon(night, "sheep", "0.5 64 2")
    night.run("fill -1 64 3 1 64 3 oak_fence", "give Ann wheat 2")
    night.settle()
    night.tick(1, {guest: pressing("use")})
    night.until(lambda: seen_by(guest, sheep).state["love_ticks"])
    assert guest.player.inventory.counts()["wheat"] == 1
    night.run("give Ann arrow 2", "give Ann bow")
    night.settle()
    night.tick(20, {guest: holding("use")})
    night.until(lambda: not OneCreature.with_id(night.sim, sheep))
    night.settle()
    assert guest.player.inventory.counts()["arrow"] == 1


@pytest.mark.parametrize(
    ("place", "is_hurt"), [("3 64 0.5", True), ("12 64 0.5", False), ("-2.5 64 0.5", False)]
)
def test_a_claimed_blow_is_believed_only_in_reach_and_in_sight(night, place, is_hurt):
    guest = night.join("Ann", at="0.5 64 0.5 0 -80")
    night.run("fill -1 64 -3 -1 67 3 stone")
    cow = summon(night, "cow", place)
    guest.replica.link.request(Act(Actions(pressed=frozenset(["attack"]), creature=cow)))
    night.settle()
    assert (OneCreature.with_id(night.sim, cow).state["health"] < 10) == is_hurt


def test_a_guest_gets_hungry_stops_sprinting_and_eats(night):
    guest = night.join("Ann", at="0.5 64 0.5 0 -60")
    night.sim.players["Ann"].food = 6
    night.run("give Ann bread")
    night.settle()
    corrections = guest.replica.movement.corrections
    night.tick(20, {guest: holding("forward", "sprint")})
    assert not guest.player.sprinting
    night.tick(35, {guest: holding("use")})
    night.settle()
    assert (guest.player.food, guest.player.inventory.held) == (11, "")
    assert guest.replica.movement.corrections == corrections


def test_only_an_owner_sets_the_difficulty_and_guests_are_told(night):
    guest = night.join("Ann")
    assert guest.run("difficulty").data == {"difficulty": "normal"}
    with pytest.raises(GameError, match="needs the role owner"):
        guest.run("difficulty hard")
    night.run("difficulty hard")
    night.settle()
    assert guest.sim.rules.difficulty == "hard"


def test_the_feed_brings_a_guest_to_what_is_near_however_many_there_are():
    rng = np.random.default_rng(1)
    feed = CreatureFeed()
    known = {}
    for _ in range(20):
        ids = np.flatnonzero(rng.random(900) < rng.random())
        records = np.zeros(len(ids), CREATURE_RECORD)
        records["id"] = ids
        records["feet"] = rng.integers(-100 * GRAINS, 100 * GRAINS, (len(ids), 3))
        for _ in range(60):
            data, gone = feed.changes(records, (0.0, 64.0, 0.0))
            assert len(data) <= MOST_RECORDS * CREATURE_RECORD.itemsize
            known = {key: value for key, value in known.items() if key not in gone}
            known |= {own["id"]: own.tobytes() for own in np.frombuffer(data, CREATURE_RECORD)}
        near = records[np.abs(records["feet"][:, ::2]).max(axis=1, initial=0) <= REACH * GRAINS]
        assert known == {own["id"]: own.tobytes() for own in near}
        assert feed.changes(records, (0.0, 64.0, 0.0)) == (b"", [])


def test_a_guest_sees_an_arrow_stick_and_picks_it_up(night):
    guest = night.join("Ann", at="0.5 64 0.5 0 75")
    night.run("give Ann arrow", "give Ann bow")
    night.settle()
    night.tick(20, {guest: holding("use")})
    night.tick(10)
    night.settle()
    assert (guest.end_reason, guest.player.inventory.hand.stack.wear) == ("", 1)
    assert guest.player.inventory.counts()["arrow"] == 1


def test_a_pet_waits_for_its_owners_land_and_is_safe_from_others(night):
    owner = night.join("Ann", at="0.5 64 -5")
    other = night.join("Bob", at="0.5 64 0.5 0 30")
    wolves = [summon(night, "wolf", "0.5 64 2") for _ in range(10)]
    states = night.sim.grid.entities.all.creature
    states["owner"] = owner.player.number
    night.tick(3, {other: holding("attack")})
    night.settle()
    assert night.sim.grid.entities.all.creature["health"].min() == 30
    night.sim.players["Ann"].place((3000.5, 64, 3000.5))
    night.simulation.tick()
    night.until(lambda: OneCreature.with_id(night.sim, wolves[0]).feet[0] > 2990)


def test_rollback_brings_back_what_a_builder_killed(night):
    builder = night.join("Ann", role="builder", at="0.5 64 0.5")
    summon(night, "cow", "9.5 64 0.5")
    builder.run("kill @e[type=cow]")
    night.tick(30)
    night.run("rollback Ann 5")
    assert [own["kind"] for own in night.run("entities")["entities"]] == ["cow"]


def test_a_guest_sees_a_swimmer_pitch_and_turn_as_it_does(survival):
    guest = survival.join("Ann", at="0.5 64 0.5")
    survival.run("fill 4 50 -10 24 63 10 water")
    manta = summon(survival, "manta_ray", "14 62.5 0 -90")
    angles = []
    for tick in range(1500):  # its course depends on the tick in which Ann arrived
        if tick >= 150 and np.ptp(angles, axis=0).min() > 0.3:
            break
        survival.tick()
        both = [OneCreature.with_id(survival.sim, manta), seen_by(guest, manta)]
        if all(both):
            angles.append([own.sim.grid.entities.all.rotation[own.index].copy() for own in both])
    real, shown = np.swapaxes(angles, 0, 1)
    assert np.ptp(real, axis=0).min() > 0.3
    assert np.abs((real - shown + math.pi) % math.tau - math.pi).max() < 0.2
