"""Spleef, for any number of players: knock the snow from under the others. Start with /spleef."""

import math

import numpy as np

import voxelsea

mod = voxelsea.Mod()
world = mod.world

RADII = {"Small": 6, "Medium": 10, "Large": 15}
FLOOR = 240  # the arena hangs in the sky
JOINING_SECONDS = 10

# All of it is in `mod.data`, so that not even a crash leaves anyone in the sky.
homes = mod.data.setdefault("homes", {})  # where each player in the round came from, by name
wins = mod.data.setdefault("wins", {})
arena = mod.data.setdefault("arena", {})  # it is empty between rounds


@mod.command("spleef", role="player")
def spleef(player: voxelsea.Player):
    """Starts a round of spleef."""
    if arena:
        raise voxelsea.Error("a round is being played")
    rules = "Right-click the snow to knock it away. The last one up wins."
    player.ask("Spleef", rules, {"Arena": list(RADII)}, ["Start", "Cancel"])
    return "Choose an arena"


@mod.on(voxelsea.FormAnswer)
def answered(event):
    player = event.player
    if event.button == "Start" and not arena:
        build(player.cell, RADII[event.values["Arena"]])
        for other in set(world.players) - {player}:
            other.ask("Spleef", f"{player.name} has started a round", buttons=["Join", "No"])
        join(player)
    elif event.button == "Join" and arena and arena["seconds"] < 0:
        join(player)


@mod.on(voxelsea.BlockUse)
def knock_away(event):
    is_playing = event.player.name in homes and arena and arena["seconds"] >= 0
    if is_playing and event.cell[1] == FLOOR and event.block == "snow_block":
        world.blocks[event.cell] = "air"
        world.play_sound("pop", event.cell)


@mod.on(voxelsea.Attack)
def forbid_fighting(event):
    if event.player.name in homes:
        event.cancel("in spleef, only the snow is struck")


@mod.every(2)
def catch_the_fallen():
    for player in contestants():
        if player.position[1] < FLOOR - 2 or not arena:
            send_home(player)
            world.say(f"{player.name} is out")


@mod.every(20)
def keep_time():
    if not arena:
        return
    arena["seconds"] += 1
    standing = contestants()
    if arena["seconds"] <= 0:
        world.show(-arena["seconds"] or "Go!", at="title", seconds=1)
        arena["starters"] = len(standing)
    elif len(standing) <= (1 if arena["starters"] > 1 else 0):  # alone, one plays until one falls
        finish(standing)


def contestants():
    return [player for player in world.players if player.name in homes]


def floor_of_arena():
    x, z, reach = arena["x"], arena["z"], arena["radius"]
    return np.s_[x - reach : x + reach + 1, FLOOR, z - reach : z + reach + 1]


def build(centre, radius):
    x, _, z = centre
    arena.update(x=x, z=z, radius=radius, seconds=-JOINING_SECONDS, starters=1)
    if (world.blocks[floor_of_arena()] != "air").any():
        arena.clear()
        raise voxelsea.Error("something is built up there; start somewhere else")
    across = np.arange(-radius, radius + 1)
    is_floor = np.hypot(across[:, None], across) < radius + 0.5
    world.blocks[floor_of_arena()] = np.where(is_floor, "snow_block", "")


def join(player):
    angle = 2.4 * len(homes)  # which spreads any number of them round the ring
    homes[player.name] = {"position": player.position, "mode": player.mode}
    middle = np.array([arena["x"] + 0.5, FLOOR + 1, arena["z"] + 0.5])
    player.mode = "adventure"
    player.position = middle + 0.7 * arena["radius"] * np.array(
        [math.cos(angle), 0, math.sin(angle)]
    )
    player.look_at(middle)


def send_home(player):
    home = homes.pop(player.name)
    player.position = home["position"]
    player.mode = home["mode"]


def finish(winners):
    for winner in winners:
        wins[winner.name] = wins.get(winner.name, 0) + 1
        world.show(f"{winner.name} wins!", at="title", seconds=4)
        world.play_sound("discovery")
        send_home(winner)
    world.blocks[floor_of_arena()] = "air"
    arena.clear()
    if wins:
        best = sorted(wins, key=wins.get, reverse=True)
        lines = [f"{name}: {wins[name]}" for name in best[:8]]
        world.show("\n".join(["Spleef wins", *lines]), at="sidebar", seconds=30)
