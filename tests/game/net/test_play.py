"""The game, as a guest plays it."""

import numpy as np
import pytest
from PIL import Image

from tests.game.net.support import block, differences, holding, pressing
from voxelsea.game.client.session import Session
from voxelsea.game.net.guest.link import Disconnected
from voxelsea.game.protocol import requests
from voxelsea.game.protocol.events import Message, Refused
from voxelsea.render.horizon.edited_columns import EditedColumns
from voxelsea.world.base.errors import GameError
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.grid.journal import NO_CAUSE

STYLES = ["blocks", "smooth"]


@pytest.mark.parametrize("style", STYLES)
def test_a_guest_digs_crafts_and_builds_in_survival(open_party, style):
    party = open_party(mode="survival", style=style)
    party.run("setblock 0 65 2 oak_log")
    ann = party.join("Ann", at="0.5 64 0.5 0 0")
    ann.run("hold attack 65")
    ann.run("hold forward 8")
    party.until(lambda: ann.inventory.counts() == {"oak_log": 1})
    ann.send(requests.Craft("oak_planks", 1))
    assert ann.inventory.counts() == {"oak_planks": 4}
    ann.run("tp ~ ~ ~ 0 45")
    status = ann.run("hold use 1").data
    assert (status["yaw"], status["pitch"]) == (0, 45)
    assert ann.run("count -2 63 0 2 66 8").data["counts"]["oak_planks"] == 1
    assert ann.run("inventory").data["items"] == {"oak_planks": 3}
    party.settle()
    assert differences(party.sim.grid, ann.grid) == []


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_edits_reach_a_guest_who_comes_later_or_comes_back(open_party, style):
    party = open_party(preset="default", style=style)
    ann = party.join("Ann", "builder")
    ann.run("sculpt remove ~ ~-3 ~9 4 box")
    ann.run("fill ~-20 ~4 ~-3 ~20 ~4 ~3 glowstone")
    bo = party.join("Bo")
    x, y, z = bo.player.position
    party.run(f"tp Bo {x + 900} 200 {z}")
    party.settle()
    ann.run("explode ~ ~-2 ~-9")
    party.run(f"tp Bo {x} {y} {z}", "gamerule random_tick_speed 0")
    party.sim.tick = lambda: None
    party.settle()
    assert differences(party.sim.grid, ann.grid) == differences(party.sim.grid, bo.grid) == []
    assert bo.run("count ~-20 ~4 ~ ~20 ~4 ~").data["counts"] == {"glowstone": 41}


def test_only_edited_columns_are_sent(open_party):
    party = open_party(preset="flat")
    party.run("setblock 20 64 0 glass")
    ann = party.join("Ann")
    assert ann.world.file.saved_columns == {(1, 0)}
    assert (block(ann, 20, 64, 0), block(ann, -20, 63, 0)) == ("glass", "grass_block")


def test_a_column_whose_hash_differs_is_fetched(party, monkeypatch):
    ann = party.join("Ann")
    generate = ann.world.generator.column

    def otherwise(key, saved=None):
        column = generate(key, saved)
        column.states[63, 5, 5] = ann.grid.blocks.parse("sand")
        return column

    monkeypatch.setattr(ann.world.generator, "column", otherwise)
    party.run("tp Ann 1608 64 8")
    party.until(lambda: (100, 0) in ann.grid.rows and block(ann, 1605, 63, 5) == "grass_block")
    assert (100, 0) in ann.world.file.saved_columns


def test_far_builds_come_for_the_horizon_and_the_map(party):
    party.run("fill 400 64 0 403 90 3 stone")
    ann = party.join("Ann")
    edited = EditedColumns(ann.world)
    ann.send(requests.SetView(32, 90))
    party.until(lambda: (25, 0) in edited.keys)
    assert edited.latest((25, 0)).summary().top.heights.max() >= 90
    party.run("fill 600 64 0 600 70 0 stone")
    party.until(lambda: (37, 0) in edited.keys)


@pytest.mark.slow
def test_a_guest_lights_tnt_and_moves_the_debris_itself(party):
    party.run("setblock 0 64 3 tnt")
    ann = party.join("Ann", at="0.5 64 0.5 0 20")
    party.run("give Ann flint_and_steel")
    party.settle()
    kinds = ann.content.entity_kinds

    def count(kind):
        return np.count_nonzero(ann.grid.entities.all.kind == kinds[kind])

    ann.tick(pressing("use"))
    lit = set()
    party.until(lambda: lit.add(count("tnt")) or count("debris"))
    assert max(lit) == 1
    connection = party.host.guests["Ann"].connection
    party.run("tp Ann 30 64 0")
    party.settle()
    sent, before = connection.queued_bytes, ann.grid.entities.all.position.copy()
    party.tick(3)
    assert count("debris") > 20
    assert connection.queued_bytes - sent < 1500
    assert not np.array_equal(ann.grid.entities.all.position, before)
    party.until(lambda: not count("debris"))
    assert differences(party.sim.grid, ann.grid) == []
    assert ann.run("undo").data["changed"] > 20  # a player in creative has an undo
    party.settle()
    assert block(ann, 0, 64, 3) == "tnt"


def test_water_flows_on_every_screen(party):
    ann, bo = party.join("Ann", at="0.5 64 0.5 0 45"), party.join("Bo", at="9 64 9")
    party.run("give Ann water_bucket")
    ann.run("hold use 1")
    party.until(lambda: block(bo, 5, 64, 2) == "water")


def test_a_guest_dies_and_finds_the_grave(survival):
    survival.run("setblock 0 64 2 red_bed")
    ann = survival.join("Ann", at="0.5 64 0.5 0 35")
    bo = survival.join("Bo", at="9 64 9")
    survival.run("give Ann diamond 3")
    ann.run("hold use 1")
    survival.run("tp Ann 200.5 100 0.5")
    survival.until(lambda: ann.death and ann.player.health == 20)
    survival.settle()
    assert (ann.death.damage, ann.player.position) == ("fall", (0.5, 64, 0.5))
    assert Message("Ann fell too far") in bo.inbox
    assert ann.player.bed[0] == (0, 64, 2)
    (grave,) = ann.graves
    assert (ann.inventory.counts(), round(grave[0], -1)) == ({}, 200)
    survival.run("tp Ann {} 64 {}".format(*grave[::2]))
    survival.until(lambda: ann.inventory.counts() == {"diamond": 3} and not ann.graves)


def test_the_night_passes_once_everyone_who_can_is_in_bed(party):
    party.run("setblock 0 64 2 red_bed", "setblock 5 64 2 red_bed", "time set midnight")
    ann, bo = party.join("Ann", at="0.5 64 0.5 0 35"), party.join("Bo", at="5.5 64 0.5 0 35")
    party.join("Vi", "visitor")
    assert ann.run("hold use 1").data["time"] >= 18000
    party.settle()
    assert Message("Ann has gone to bed (1 of 2)") in bo.inbox
    assert bo.run("hold use 1").data["time"] < 1000
    party.settle()
    assert ann.clock.time < 1000
    party.run("time set midnight")
    ann.run("tick 10")
    ann.run("hold use 1")
    party.run("kick Bo")
    party.until(lambda: party.sim.clock.time < 1000)


def test_a_visitor_walks_and_chats_but_touches_nothing(party):
    vi = party.join("Vi", "visitor", at="0.5 64 0.5 0 60")
    assert vi.run("hold attack,forward 10").data["position"][2] > 1.5
    vi.run("hold use 5")
    vi.run("say hello")
    assert not party.sim.grid.journal.transactions
    for line in ("block 0 63 0", "craft stick", "undo"):
        with pytest.raises(GameError, match="needs the role player"):
            vi.run(line)
    party.run("role Vi player")
    vi.run("tick 1")
    vi.run("hold attack 1")
    assert party.sim.grid.journal.transactions


def test_players_hurt_each_other_only_with_pvp(survival):
    ann = survival.join("Ann", "builder", at="0.5 64 0.5 0 0")
    bo = survival.join("Bo", at="0.5 64 2.5")
    ann.run("hold attack 1")
    ann.run("explode 0 66 5 2")
    status = bo.run("tick 20").data
    assert (status["health"], status["position"]) == (20, [0.5, 64, 2.5])
    assert survival.run("gamerule pvp") == {"key": "pvp", "value": False}
    survival.run("gamerule PVP true", "tp Bo 0.5 64 2.5")
    ann.run("hold attack 1")
    status = bo.run("tick 12").data
    assert (status["health"], status["position"][2] > 3.5) == (19, True)
    ann.run("explode 0 66 6 2")
    assert bo.run("tick 1").data["health"] < 19


def test_each_sees_the_other(party):
    ann, bo = party.join("Ann", at="0.5 64 0.5 90 10"), party.join("Bo", at="3 64 3")
    ann.settings.skin = "robot"
    party.run("give Ann diving_mask")
    ann.run("hold use 1")
    party.run("give Ann torch")
    party.tick(3, {ann: holding("sneak")})
    party.until(lambda: party.tick(1, {ann: holding("sneak")}) or bo.sim.players["Ann"].crouching)
    seen = bo.sim.players["Ann"]
    assert (seen.position, seen.yaw, seen.pitch) == ((0.5, 64, 0.5), 90, 10)
    assert (seen.skin, seen.inventory.held, seen.swings) == ("robot", "torch", 1)
    assert seen.inventory.gear[0].stack.item == "diving_mask"
    party.run("tp Bo 0.5 64 3.5 180 28")
    party.settle()
    party.tick(1, {bo: pressing("use")})
    assert Refused("Ann is in the way") in bo.inbox


@pytest.mark.slow
def test_a_guest_catches_a_fish_of_a_school_that_the_server_has_there(open_party):
    party = open_party(preset="ocean", mode="survival", seed=3)
    place = party.run("locate coral_reef")["position"]
    ann = party.join("Ann", at="{} {} {}".format(*place))
    for _ in range(30):
        party.sim.players["Ann"].breath = 300
        party.tick(10)
    own = ann.sim.fish.schools_near(ann.player.eye)
    theirs = party.sim.fish.schools_near(ann.player.eye)
    gaps = [
        np.linalg.norm(np.subtract(own[key], theirs[key])) for key in own.keys() & theirs.keys()
    ]
    assert len(gaps) >= 3
    assert np.median(gaps) < 1.5
    for _ in range(100):
        party.sim.players["Ann"].breath = 300
        fish = ann.sim.fish.array["position"]
        east, up, south = min(fish - ann.player.eye, key=np.linalg.norm)
        yaw, pitch = np.degrees([np.arctan2(-east, south), np.arctan2(-up, np.hypot(east, south))])
        ann.send(requests.Look(float(yaw), float(pitch)))
        party.tick(5, {ann: holding("attack", "forward", "sprint")})
        if ann.inventory.counts()["raw_fish"]:
            break
    assert ann.inventory.counts()["raw_fish"]


def test_the_servers_additions_are_used_and_both_are_named(open_party, home):
    (home / "textures" / "blocks").mkdir(parents=True)
    Image.new("RGB", (16, 16), (255, 0, 255)).save(home / "textures" / "blocks" / "marble.png")
    (home / "blocks.toml").write_text('marble = { material = "stone" }')
    party = open_party()
    party.run("setblock 3 64 0 marble")
    (home / "blocks.toml").unlink()
    (home / "textures" / "blocks" / "marble.png").unlink()
    (home / "items.toml").write_text("pebble = {}")
    ann = party.join("Ann")
    assert block(ann, 3, 64, 0) == "marble"
    assert ann.content.textures.read("blocks/marble")[0, 0].tolist() == [255, 0, 255, 255]
    assert "pebble" not in ann.content.items.names
    (message,) = ann.world.warnings
    assert "server's additions (blocks.toml, 1 texture) in place of yours (items.toml)" in message
    assert not (home / "blocks.toml").exists()


def test_a_block_that_the_content_lacks_reaches_a_guest_by_name(party):
    ann = party.join("Ann")
    ann.grid.blocks.adopt("known_only_here")
    set_blocks(party.sim.grid, {(3, 64, 0): party.sim.grid.blocks.adopt("gone")}, NO_CAUSE)
    party.settle()
    assert block(ann, 3, 64, 0) == "gone"


def test_a_guest_of_another_version_is_told_both(party, monkeypatch):
    monkeypatch.setattr("voxelsea.game.net.guest.link.game_version", lambda: "9-newer")
    with pytest.raises(Disconnected, match=r"server has version '4-\w+' and you have '9-newer'"):
        party.dial("Ann")


def test_the_host_saves_and_quits_and_each_guest_is_told(party):
    host = Session(party.simulation)
    guests = [party.join(name) for name in ("Ann", "Bo")]
    host.run("save")
    assert [own["name"] for own in guests[0].run("players").data["players"]] == [
        "Player",
        "Ann",
        "Bo",
    ]
    host.run("stop")
    party.until(lambda: all(guest.end_reason for guest in guests))
    assert {guest.end_reason for guest in guests} == {"the host has closed the world"}
    assert (list(party.sim.players), host.is_shared) == (["Player"], False)
    with pytest.raises(Disconnected, match="no world is open there"):
        party.dial("Ann")


def test_a_guest_waits_for_a_server_that_stalls_and_then_catches_up(party):
    ann = party.join("Ann", at="0.5 64 0.5 0 0")
    before = ann.replica.movement.corrections
    for _ in range(400):
        ann.tick(holding("forward"))
    assert ann.player.position[2] < 20
    assert ann.is_stalled
    party.until(lambda: ann.pace < 0.5)
    party.settle()
    assert (ann.replica.movement.corrections, ann.end_reason) == (before, "")


def test_a_builder_goes_to_a_friend_or_brings_one(party):
    ann, bo = party.join("Ann", "builder", at="0.5 64 0.5"), party.join("Bo", at="90.5 64 0.5")
    assert ann.run("tp bo").data == {"position": [90.5, 64, 0.5]}
    ann.run("tp 5.5 64 5.5")
    assert ann.run("tp Bo Ann").text == "Moved Bo to 5.50 64.00 5.50"
    party.run("tp Ann 30 64 0")
    with pytest.raises(GameError, match="role builder"):
        bo.run("tp Ann")
    with pytest.raises(GameError, match="unknown player 'Cy'"):
        party.run("tp Cy 0 64 0")
