import gc
import threading
import weakref

import pytest

from tests.support import Game
from voxelsea.game.client.session import Session
from voxelsea.game.protocol.events import CommandReplied, Died, Exploded
from voxelsea.game.protocol.requests import Look, RunCommand, SelectSlot, SetView
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError


def join_two(server):
    """Ada is creative, and Bo is in survival 1,000 blocks east."""
    players = server.join("Ada", Role.BUILDER), server.join("Bo", Role.PLAYER)
    server.run("tp Ada 0.5 64 0.5", "tp Bo 1000.5 64 0.5", "gamemode survival Bo")
    return players


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_two_players_far_apart_each_play_in_their_own_mode(open_server, style):
    server = open_server(style=style)
    ada, bo = join_two(server)
    for x in (0, 1000):
        server.run(f"setblock {x} 64 2 oak_planks", f"setblock {x + 20} 64 0 water")
    for name in ("Ada", "Bo"):
        server.submit(name, Look(0, 30))
        server.submit(name, SelectSlot(8))  # on smooth ground, the first holds a brush
    server.tick(1, Ada="attack", Bo="attack")
    assert (server.block(0, 64, 2), server.block(1000, 64, 2)) == ("air", "oak_planks")
    server.tick(62, Bo="attack")
    assert server.block(1000, 64, 2) == "air"
    before = ada.inventory.counts()
    server.tick(20, Ada="forward", Bo="forward")
    assert min(ada.position[2], bo.position[2]) > 3
    assert (ada.inventory.counts(), bo.inventory.counts() - before) == (before, {"oak_planks": 1})
    assert (server.block(27, 64, 0), server.block(1027, 64, 0)) == ("water", "water")
    assert (31, 0) not in server.world.grid.rows  # halfway between them


def test_a_world_with_no_players_keeps_time_and_waits_for_one(server):
    server.run("setblock 0 70 0 sand", "setblock 5 64 0 water")
    server.tick(100)
    assert server.simulation.sim.clock.tick == 100
    assert (server.block(0, 70, 0), server.block(6, 64, 0)) == ("sand", "air")
    server.join("Ada")
    server.run("tp Ada 0 64 -20", "tick 100")
    assert (server.block(0, 64, 0), server.block(6, 64, 0)) == ("sand", "water")
    server.simulation.leave("Ada")
    server.tick(5)
    assert server.simulation.sim.clock.tick == 205


def test_what_happens_to_one_player_is_told_to_that_one(server):
    ada, bo = join_two(server)
    server.run("tp Ada 0.5 100 0.5", "tp Bo 1000.5 100 0.5", "explode 500 70 0", "tick 60")
    kinds = {name: set(map(type, server.events(name))) for name in ("Ada", "Bo")}
    assert kinds["Bo"] - kinds["Ada"] >= {Died}
    assert kinds["Bo"] & kinds["Ada"] >= {Exploded}
    assert (ada.health, bo.position) == (20, (0.5, 64, 0.5))


def test_a_blast_leaves_drops_by_the_mode_of_whoever_set_it_off(server):
    join_two(server)
    server.run("gamemode survival Ada")
    drops = server.simulation.sim.drops
    server.run("explode 0 63 20", sender="Ada")
    assert (in_survival := drops.stacks())
    server.run("gamemode creative Ada")
    server.run("explode 0 63 -20", sender="Ada")
    assert drops.stacks() == in_survival


def test_a_command_that_waits_for_columns_stops_nobody_else(server, monkeypatch):
    _, bo = join_two(server)
    server.tick()
    gate = threading.Event()
    load = server.world.streamer.source.load

    def held_up(*args):
        gate.wait(60)
        return load(*args)

    monkeypatch.setattr(server.world.streamer.source, "load", held_up)
    try:
        server.submit("Ada", RunCommand("fill 5000 64 0 5001 64 0 glass"))
        server.submit("Ada", RunCommand("count 5000 64 0 5001 64 0"))
        server.events("Ada")
        server.submit("Bo", RunCommand("hold forward 10"))
        for _ in range(10):
            server.simulation.tick()
            server.simulation.poll()
        assert bo.position[2] > 1.5
        assert server.events("Ada") == []
    finally:
        gate.set()
    server.finish_tasks("Ada")
    answers = [event.data for event in server.events("Ada") if isinstance(event, CommandReplied)]
    assert answers == [{"changed": 2}, {"counts": {"glass": 2}}]


def test_each_player_undoes_only_their_own_work(server):
    for name, x in (("Ada", 5), ("Bo", 6)):
        server.join(name)
        server.run(f"setblock {x} 64 0 glass", sender=name)
    server.run("undo", sender="Ada")
    assert (server.block(5, 64, 0), server.block(6, 64, 0)) == ("air", "glass")
    with pytest.raises(GameError, match="nothing to undo"):
        server.run("undo", sender="Ada")
    server.run("setblock 7 64 0 glass", sender="Bo")
    assert server.run("redo", sender="Ada") == {"changed": 1}


def test_a_player_who_leaves_comes_back_as_they_were(open_server):
    with open_server() as server:
        join_two(server)
        server.run("give Bo diamond 3")
        server.simulation.leave("Bo")
        assert server.join("Bo").inventory.counts()["diamond"] == 3
        server.run("give Bo diamond")
        server.simulation.leave("Bo")
        server.run("save")
    server = open_server()
    ada, bo = server.join("Ada"), server.join("Bo")
    assert (bo.position, bo.mode, bo.inventory.counts()["diamond"]) == (
        (1000.5, 64, 0.5),
        "survival",
        4,
    )
    assert (ada.mode, ada.inventory.counts()["diamond"]) == ("creative", 0)


@pytest.mark.parametrize(
    ("selector", "sender", "given"),
    [
        ("", "Ada", {"Ada"}),
        ("@s", "Ada", {"Ada"}),
        ("bO", "Ada", {"Bo"}),
        ("@a", "Ada", {"Ada", "Bo"}),
        ("@P", "(console)", {"Ada"}),
    ],
)
def test_a_selector_picks_players(server, selector, sender, given):
    players = join_two(server)
    server.run(f"give {selector} diamond", sender=sender)
    assert {player.name for player in players if player.inventory.counts()["diamond"]} == given


def test_a_player_named_like_an_item_changes_nobodys_give(server):
    ada = server.join("Ada")
    server.join("Diamond")
    server.run("give diamond 2", sender="Ada")
    assert ada.inventory.counts()["diamond"] == 2


@pytest.mark.parametrize(
    ("sender", "line", "message"),
    [
        ("Bo", "give diamond", "needs the role builder"),
        ("Bo", "tp 0 64 0", "needs the role builder"),
        ("Bo", "tp Ada ~ ~ ~", "needs the role builder"),
        ("Bo", "gamemode creative", "needs the role builder"),
        ("Ada", "set tnt_power 9", "needs the role owner"),
        ("Bo", "export 0 0 0 1 1 1 a.schem", "needs the role builder"),
        ("Ada", "gamemode survival Boo", "unknown player 'Boo'"),
        ("(console)", "inventory", "only a player"),
    ],
)
def test_a_command_needs_its_role_and_its_player(server, sender, line, message):
    join_two(server)
    with pytest.raises(GameError, match=message):
        server.run(line, sender=sender)


@pytest.mark.parametrize("name", ["ada", "@a", "(console)", "", " Bo", "0", "~"])
def test_a_name_that_is_taken_or_ambiguous_cannot_join(server, name):
    server.join("Ada")
    with pytest.raises(GameError):
        server.join(name)
    assert list(server.simulation.sim.players) == ["Ada"]


def test_a_name_in_another_letter_case_does_not_start_a_second_player(server):
    server.join("Ada")
    server.simulation.leave("Ada")
    with pytest.raises(GameError, match="as 'Ada'"):
        server.join("ada")


def test_a_guests_ticks_are_not_hurried_by_the_host(server):
    host = Session(server.simulation)
    server.join("Bo", Role.PLAYER)
    server.submit("Bo", RunCommand("tick 2000"))
    host.run("tick 3")
    assert host.clock.tick == 3


def test_a_gift_to_a_player_who_leaves_before_it_comes_fails(server):
    join_two(server)
    server.submit("Ada", RunCommand("give Bo diamond"))
    server.simulation.leave("Bo")
    server.finish_tasks("Ada")
    assert server.events("Ada")[-1].reason == "Bo has left"


def test_a_world_that_has_been_closed_is_freed(home):
    with Game(home, preset="flat") as game:
        game("tick 1")
        grid = weakref.ref(game.grid)
    del game
    gc.collect()
    assert grid() is None


def test_a_short_view_does_not_shorten_the_simulation(server):
    server.join("Ann")
    server.submit("Ann", SetView(16, 90))
    server.simulation.sim.settings.simulation_distance = 96
    server.run("setblock 90 70 0 sand", "count 4000 0 0 4400 0 400")
    for _ in range(40):  # as a window does, which never waits for what a script would
        server.simulation.tick()
        server.simulation.poll()
        while server.world.streamer.pending:
            server.world.pool.wait()
    assert server.block(90, 64, 0) == "sand"
