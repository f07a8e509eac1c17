"""Guests, who have no mod of their own."""

import shutil

import pytest

from tests.game.mods.support import add_texture, install_example, write_mod
from tests.game.mods.test_hooks import PILLARS
from tests.game.net.support import pressing
from voxelsea.game.commands.completion.lines import completions
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.protocol.events import ModHooks
from voxelsea.game.protocol.requests import AnswerForm
from voxelsea.game.protocol.roles import Role
from voxelsea.game.scripting import items
from voxelsea.world.base.errors import GameError


@pytest.fixture
def serve(home, open_party, tmp_path):
    """The mods' folder is gone by the time that anyone joins, as it would be for a guest."""

    def open_with(*mods, **options):
        party = open_party(mods=mods, **options)
        shutil.move(home / "mods", tmp_path / "away")
        return party

    return open_with


def block_seen(guest, cell):
    return guest.grid.blocks[guest.grid.state(cell)].name


def test_a_guest_gets_the_content_and_the_commands_but_no_code(home, serve):
    code = """
        SECRET = "not for guests"

        @mod.command("wave", role="player")
        def wave(player: voxelsea.Player | None):
            world.show("Welcome", at="sidebar")
            return player.name if player else "nobody"

        @mod.command("raze")
        def raze(player):
            pass
    """
    add_texture(write_mod(home, code, blocks="crate = {}"), "blocks/crate")
    party = serve("demo")
    assert party.run("wave") == {"text": "nobody"}
    with pytest.raises(GameError, match="only a player"):
        party.run("raze")
    ada = party.join("Ada")
    assert ada.run("wave").data == {"text": "Ada"}
    for line, message in (("raze", "role builder"), ("reload", "role owner"), ("wav", "'wave'")):
        with pytest.raises(GameError, match=message):
            ada.run(line)
    assert completions(CommandContext(ada.sim, ada.sender), "wav").offers == ["wave"]
    assert ada.content.textures.read("blocks/crate")[0, 0].tolist() == [255, 0, 255, 255]
    assert [text.text for text, _ in ada.hud_texts.values()] == ["Welcome"]
    assert list(ada.content.blocks.additions.files) == [
        "mods/demo/blocks.toml",
        "mods/demo/textures/blocks/crate.png",
    ]
    assert not ada.world.warnings
    party.run("role Ada owner")
    with pytest.raises(GameError, match="only at the computer"):
        ada.run("mods off demo")


def test_a_guest_ignores_usages_that_tab_could_not_get_through(open_party):
    ada = open_party().join("Ada")
    usages = ["deep " + "[" * 3000, "boxes " + "BOX|x " * 18, "wide " + "[A] " * 25, "fine A [B]"]
    ada.sim.mods.follow(ModHooks(dict.fromkeys(usages, Role.VISITOR), [], []))
    assert list(ada.sim.mods.commands) == ["fine"]


def test_a_guest_who_has_left_gets_back_what_a_failed_transaction_took(open_party):
    party = open_party(mode="survival")
    party.join("Ada")
    party.run("give Ada diamond 3")
    sim = party.sim
    transfer = items.take(sim, sim.players["Ada"], "diamond", 2)
    party.run("kick Ada")
    party.until(lambda: "Ada" not in sim.players)
    party.run("save")
    list(items.reverse(sim, transfer))
    party.run("save")
    assert sim.saved_player("Ada").inventory.counts() == {"diamond": 3}


def test_a_vetoed_guest_sees_the_block_come_back(home, serve):
    write_mod(home, "mod.on(voxelsea.BlockBreak)(lambda event: event.cancel())")
    party = serve("demo")
    ada = party.join("Ada", at="0.5 64 0.5 0 60")
    party.tick(1, {ada: pressing("attack")})
    party.settle()
    assert block_seen(ada, (0, 63, 1)) == party.run("block 0 63 1")["block"] == "grass_block"


def test_a_guest_uses_a_jump_pad_and_is_thrown_by_it(home, serve):
    install_example(home, "jump_pad")
    party = serve("jump_pad")
    party.run("setblock 0 63 1 jump_pad")
    ada = party.join("Ada", at="0.5 64 0.5 0 60")
    ada.tick(pressing("use"))
    assert block_seen(ada, (0, 64, 1)) == "air"  # it has predicted no placing
    party.settle()
    party.run("tp Ada 0.5 64 1.5")
    party.until(lambda: ada.player.position[1] > 69)


def test_a_guest_sees_a_layer_beyond_what_the_server_has_loaded(home, serve):
    write_mod(home, PILLARS)
    party = serve("demo")
    ada = party.join("Ada")
    ticket = ada.world.streamer.claim([(40, 0), (41, 0)])
    party.until(lambda: ticket.settled)
    gold = ada.grid.blocks.parse("gold_block")
    assert (40, 0) not in party.world.grid.rows
    assert [(ada.grid.column_states((x, 0)) == gold).sum() for x in (40, 41)] == [1, 0]
    party.run("block 640 64 0")
    assert (party.world.grid.column_states((40, 0)) == ada.grid.column_states((40, 0))).all()


@pytest.mark.slow
def test_a_shared_world_reloads_code_and_keeps_its_content(home, open_party):
    write_mod(home, "mod.command('v', role='player')(lambda player: 1)")
    party = open_party(mods=["demo"])
    ada = party.join("Ada")
    write_mod(home, "mod.command('v2', role='player')(lambda player: 2)")
    write_mod(home, name="other", blocks='crate = { texture = "stone" }')
    demo, other = party.run("mods on other")["mods"]
    assert (demo["on"], other["on"], ada.run("v2").text) == (True, False, "2")
    assert "only when it opens" in other["problem"]


@pytest.mark.slow
def test_two_guests_play_spleef(home, serve):
    install_example(home, "spleef")
    party = serve("spleef")
    ada, bo = party.join("Ada", at="0.5 64 0.5"), party.join("Bo", at="9.5 64 0.5")
    ada.run("spleef")
    ada.send(AnswerForm(ada.form.number, "Start", {"Arena": "Small"}))
    party.until(lambda: bo.form)
    bo.send(AnswerForm(bo.form.number, "Join", {}))
    party.until(lambda: any(text.text == "Go!" for text, _ in bo.hud_texts.values()))
    assert [(own.player.mode, own.player.position[1]) for own in (ada, bo)] == [
        ("adventure", 241)
    ] * 2

    x, _, z = (int(along // 1) + 0.5 for along in bo.player.position)
    party.run(f"tp Bo {x} 241 {z} 0 90")
    party.settle()
    party.tick(1, {bo: pressing("use")})
    party.until(lambda: any(text.text == "Ada wins!" for text, _ in bo.hud_texts.values()))
    party.settle()
    homes = [(own.player.mode, own.player.position) for own in (ada, bo)]
    assert homes == [("creative", (0.5, 64, 0.5)), ("creative", (9.5, 64, 0.5))]
    assert party.run("count -9 240 -9 9 240 9")["counts"] == {"air": 361}
    assert not party.world.warnings
