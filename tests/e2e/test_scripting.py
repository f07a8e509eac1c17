"""Scripts and mods in the real window."""

import contextlib
import socket

import pytest
from mcpi import block
from mcpi.minecraft import Minecraft

import voxelsea
from tests.e2e.desktop import PLAYING, until
from tests.game.mods.support import write_mod
from tests.support import middle

pytestmark = pytest.mark.slow

FORM = """
    @mod.command("wall")
    def wall(player):
        player.ask("Wall", fields={"Block": "", "Tall": False}, buttons=["Build"])

    @mod.on(voxelsea.FormAnswer)
    def build(event):
        x, y, z = event.player.cell
        height = 5 if event.values["Tall"] else 1
        world.blocks[x - 3 : x + 4, y : y + height, z + 3] = event.values["Block"]
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def sees(desktop, colour):
    """Whether one channel outshines the others, a little above the crosshair."""
    channels = middle(desktop.picture()[:-120])
    return all(channels[colour] > 1.5 * own for nth, own in enumerate(channels) if nth != colour)


def test_mcpi_drives_the_window_once_scripting_is_switched_on(desktop):
    port = free_port()
    desktop.play(f"--set=scripting_port={port}")
    with pytest.raises(ConnectionError):
        Minecraft.create("127.0.0.1", port)
    corner = desktop.picture()[:40, -160:]
    desktop.press("Escape", "Down", "Down", "Right", "Return")  # Scripting
    mc = Minecraft.create("127.0.0.1", port)
    with contextlib.closing(mc.conn.socket):
        mc.player.setTilePos(0, 0, 0)  # behind the pause menu
        mc.player.setDirection(0, 0, 1)
        mc.setBlocks(-5, 0, 3, 5, 6, 3, block.WOOL.id, 14)
        assert mc.getBlock(0, 1, 3) == block.WOOL.id
        desktop.press("Escape")
        until(lambda: sees(desktop, 0))
        assert abs(desktop.picture()[:40, -160:] - corner).max() > 100  # the sign

        desktop.command("give iron_sword")
        desktop.send("click", 3)
        (hit,) = until(mc.events.pollBlockHits)
        assert tuple(hit.pos) == (0, 1, 3)
        desktop.hold("s", 6)
        assert mc.player.getPos().z < 0

        mc.setBlocks(20, 0, 20, 40, 0, 40, block.LAPIS_LAZULI_BLOCK.id)
        mc.camera.setPos(30, 9, 30)
        until(lambda: sees(desktop, 2))
        mc.camera.setNormal()
        until(lambda: sees(desktop, 0))

    with voxelsea.connect(port) as world:
        x, y, z = world.player.cell
        with world.transaction():
            # Not in the next cell, which the eye may be too near to see.
            world.blocks[x - 5 : x + 5, y : y + 6, z + 2] = "lime_concrete"
        until(lambda: sees(desktop, 1))
        assert world.screenshot((200, 100)).size == (200, 100)
        desktop.press("ctrl+z")
        assert world.blocks[x, y, z + 2] == "air"
    desktop.quit()


def test_a_mod_is_switched_on_in_the_menu_shows_a_form_and_is_reloaded(desktop, home):
    write_mod(home, FORM)
    desktop.prepare("tp 0.5 64 0.5 0 0")
    desktop.play()
    desktop.press("Escape", "Down", "Right", "Return")
    desktop.wait_for(screen="ModsMenu")
    desktop.press("Return", "Escape", "Escape")

    def build(name):
        desktop.command("wall")
        desktop.wait_for(screen="FormMenu")
        desktop.type(name)
        desktop.press("Tab", "Return", "Tab", "Return")
        desktop.wait_for(screen=PLAYING)

    build("red_wool")
    until(lambda: sees(desktop, 0))

    write_mod(home, FORM, blocks='ink = { texture = "lapis_block" }')
    ticks = desktop.status()["ticks"]
    desktop.send("key", "t", "type", "--delay", 0, "reload")
    desktop.xdo("key", "Return")
    until(lambda: desktop.status()["screen"] == "LoadingScreen", interval=0)
    desktop.wait_for(screen=PLAYING)
    assert desktop.status()["ticks"] >= ticks
    build("ink")
    until(lambda: sees(desktop, 2))
    desktop.quit()


def test_the_world_opens_again_only_when_the_list_of_mods_is_closed(desktop, home):
    write_mod(home, blocks='ink = { texture = "lapis_block" }')
    write_mod(home, name="other", blocks='chalk = { texture = "snow" }')
    desktop.prepare("tp 0.5 64 0.5 0 0")
    desktop.play()
    desktop.press("Escape", "Down", "Right", "Return")
    desktop.wait_for(screen="ModsMenu")
    desktop.press("Return", "Down", "Return")
    assert desktop.status()["screen"] == "ModsMenu"
    desktop.press("Escape")
    desktop.wait_for(screen=PLAYING)
    desktop.command("fill -5 64 3 5 70 3 50%ink,50%chalk")
    desktop.command("fill -5 64 3 5 70 3 ink replace chalk")
    until(lambda: sees(desktop, 2))
    desktop.quit()
