"""Guests in boats, with rods, and at aquariums."""

import math

import numpy as np
import pytest

from tests.game.net.support import holding, pressing
from tests.game.net.test_delay import join_from_afar
from voxelsea.game.core.kept_fish import kept_fish_of
from voxelsea.game.core.player import Ride
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol import events
from voxelsea.game.protocol.actions import Actions

SHORE = "0.5 64 0.5 0 25"


def make_lake(party):
    party.run("fill -30 60 2 30 63 60 water")
    return party.run("summon boat 0.5 63.7 3.5")["id"]


def click(party, guest):
    party.tick(inputs={guest: pressing("use")})
    party.settle()


@pytest.mark.slow
def test_a_far_guest_rows_turns_and_lands_with_no_correction(party):
    make_lake(party)
    ann = join_from_afar(party, "Ann", at=SHORE)
    click(party, ann)
    party.tick(10)
    corrections = ann.replica.movement.corrections
    party.tick(inputs={ann: holding("forward")})
    assert ann.player.hull.velocity[2] > 0
    assert party.sim.players["Ann"].hull.velocity[2] == 0
    yaws = []
    for actions in (("forward",), ("forward", "right"), ("right",), ("back",)):
        for _ in range(15):
            party.tick(inputs={ann: holding(*actions)})
            yaws.append(ann.player.yaw)
    assert (np.diff(yaws) >= 0).all()
    assert yaws[-1] == pytest.approx(math.degrees(ann.player.hull.yaw))
    party.tick(inputs={ann: pressing("sneak")})
    assert ann.player.ride is None
    party.settle()
    assert ann.replica.movement.corrections == corrections


@pytest.mark.slow
def test_two_share_a_boat_and_the_second_takes_over(party):
    boat = make_lake(party)
    ann, bob, cy = (party.join(name, at=SHORE) for name in ("Ann", "Bob", "Cy"))
    for guest in (ann, bob):
        click(party, guest)
    party.tick(inputs={cy: pressing("use")})
    party.until(lambda: events.Refused("that boat is full") in cy.inbox)
    assert (ann.player.ride, bob.player.ride) == (Ride(boat, 0), Ride(boat, 1))

    party.tick(20, inputs={ann: holding("forward"), bob: holding("back")})
    party.tick(12, inputs={ann: holding("forward", "left")})
    party.tick(80)
    party.settle()
    hull = party.sim.boats.hull(party.sim.boats.indices[boat])
    assert hull.position[2] > 12
    assert math.dist(ann.player.position, bob.player.position) < 1
    assert bob.player.yaw == pytest.approx(ann.player.yaw, abs=0.1)
    assert ann.player.yaw < -30
    for guest in (ann, bob, cy):
        assert guest.boats.by_id[boat].now[:3] == pytest.approx(hull.position, abs=0.01)
        assert [guest.sim.players[name].ride.seat for name in ("Ann", "Bob")] == [0, 1]

    ann.replica.link.hang_up("she has gone")
    party.until(lambda: bob.player.ride == Ride(boat, 0))
    party.tick(20, inputs={bob: holding("back")})
    assert math.dist(bob.player.hull.position, hull.position) > 1
    assert party.join("Ann").player.ride == Ride(boat, 1)


@pytest.mark.slow
def test_a_guest_cannot_board_from_afar_through_a_wall_or_as_a_visitor(party):
    boat = make_lake(party)
    claim = Actions(frozenset({"use"}), frozenset({"use"}), creature=boat)
    party.run("fill 3 64 -1 3 67 8 stone")
    party.join("Ann", at="0.5 64 -20")
    party.join("Bob", at="4.5 64 1.5")
    party.join("Cy", role="visitor", at=SHORE)
    party.join("Di", at="0.5 64 -2 180 0")
    for name in ("Ann", "Bob", "Cy", "Di"):
        party.simulation.senders[name].actions = claim
        party.simulation.tick_player(name)
    assert [name for name, player in party.sim.players.items() if player.ride] == ["Di"]


def test_a_guest_launches_and_breaks_a_boat_with_one_item_throughout(survival):
    survival.run("fill -30 60 2 30 63 60 water")
    ann = survival.join("Ann", at="0.5 64 0.5 0 30")
    survival.run("give Ann boat")
    survival.settle()
    click(survival, ann)
    assert (len(ann.sim.boats.indices), ann.inventory.counts()) == (1, {})
    survival.tick(20, inputs={ann: holding("attack")})
    survival.settle()
    assert (len(ann.sim.boats.indices), ann.inventory.counts()) == (0, {"boat": 1})


@pytest.mark.slow
def test_a_guest_fishes_and_another_sees_the_line(survival):
    survival.run("fill -30 60 2 30 63 60 water")
    ann = survival.join("Ann", at="0.5 64 0.5 0 0")
    bob = survival.join("Bob", at="8.5 64 0.5")
    survival.run("give Ann fishing_rod")
    survival.settle()
    click(survival, ann)
    survival.until(lambda: ann.player.bobber.has_bite)
    assert list(bob.lines.by_name) == ["Ann"]
    click(survival, ann)
    survival.until(lambda: len(ann.inventory.counts()) == 2)
    assert not bob.lines.by_name


def test_a_guest_sets_a_fish_free_that_all_see_and_scoops_it_again(survival):
    survival.run("setblock 0 63 2 air")
    ann = survival.join("Ann", at="0.5 64 1.6 0 70")
    bob = survival.join("Bob", at="8.5 64 0.5")
    full = survival.sim.players["Ann"].inventory.hand.stack = Stack("fish_bucket", 1, data="cod")
    survival.settle()
    click(survival, ann)
    for guest in (ann, bob):
        (data,) = guest.grid.entities.all.data
        assert kept_fish_of(guest.content.items.data.texts[data]).species == "cod"
    click(survival, ann)
    assert (ann.inventory.hand.stack, len(bob.grid.entities)) == (full, 0)


@pytest.mark.parametrize("is_seen", [True, False])
def test_a_guests_bucket_takes_a_wild_fish_only_if_the_guest_saw_one(survival, is_seen):
    survival.run("fill -3 60 2 3 63 8 water")
    ann = survival.join("Ann", at="0.5 64 1.6 0 60")
    survival.run("give Ann water_bucket")
    survival.settle()
    for sim in (survival.sim, ann.sim) if is_seen else (survival.sim,):
        sim.fish.release(0, (0.5, 62.5, 3.4), 1, np.random.default_rng(1))
        sim.fish.array["position"] = 0.5, 62.5, 3.4
    click(survival, ann)
    expected = Stack("fish_bucket", 1, data="clownfish") if is_seen else Stack("water_bucket", 1)
    assert (ann.inventory.hand.stack, len(survival.sim.fish.array)) == (expected, not is_seen)
    assert len(ann.grid.entities) == 0
