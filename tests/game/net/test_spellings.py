"""Minecraft's and WorldEdit's commands, as guests send them."""

import pytest

from tests.game.net.support import block, differences
from voxelsea.game.commands.table import SPELLINGS
from voxelsea.game.protocol.events import Chatted, Message
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError

OF_PLAYERS = {
    *("fly", "status", "tick", "hold", "tp", "look", "waypoint", "guide", "block", "count", "sign"),
    *("undo", "redo", "clearhistory", "inventory", "equip", "craft", "store", "take", "entities"),
    *("weather", "time", "gamerule", "difficulty", "seed", "say", "me", "msg", "chat", "players"),
    *("perspective", "screenshot", "help", "//help"),
}


def test_a_player_is_refused_every_spelling_that_edits_or_travels(party):
    ada = party.join("Ada")
    lines = [name for name, own in SPELLINGS.items() if own.name not in OF_PLAYERS]
    lines[lines.index("set")] = "set tnt_power 9"
    lines += ["teleport 9 64 9", "tp @e ~ ~ ~", "time add 5", "gamerule doDaylightCycle false"]
    lines += ["//tp 9 64 9", "walls stone", "msg @a[distance=..5] hi", "sign 50 64 0 far"]
    party.run("summon pig 3 64 3")
    for line in lines:
        with pytest.raises(GameError, match="needs the role"):
            ada.run(line)


def test_a_player_writes_on_a_sign_within_reach_but_not_as_a_spectator(party):
    ada = party.join("Ada", at="0.5 64 0.5")
    party.run("setblock 0 64 2 oak_sign")
    assert ada.run("sign 0 64 2 Hi").data["text"][0] == "Hi"
    party.run("gamemode spectator Ada")
    for line in ("sign 0 64 2 Boo", "undo", "take 0 64 2", "store 0 64 2 stone", "craft stick"):
        with pytest.raises(GameError, match="needs the role builder"):
            ada.run(line)


def test_execute_lends_no_role_and_no_voice(party):
    ada = party.join("Ada", "builder")
    party.join("Bo", "owner")
    with pytest.raises(GameError, match="needs the role owner"):
        ada.run("execute as Bo run op Ada")
    assert ada.run("execute as Bo run say hello").data["from"] == "Ada"


def test_a_builder_edits_with_worldedit_and_files_on_their_own_disk(party, tmp_path):
    ada = party.join("Ada", "builder", at="0.5 64 0.5 0 0")
    ada.sender.local.files_folder = tmp_path / "ada"
    for line in ("//pos1 2 64 2", "//pos2 5 64 5", "//expand 2 up", "//walls 50%bricks,50%glass"):
        ada.run(line)
    for line in ("//copy", "//schem save hut", "tp ~-9 ~ ~", "//paste", "//clearclipboard"):
        ada.run(line)
    party.settle()
    assert ada.editor.corners == [(2, 64, 2), (5, 66, 5)]
    assert block(ada, -7, 65, 2) == block(ada, 2, 65, 2) != "air"
    assert ada.run("//schem list").data == {"files": ["hut.schem"]}
    assert ada.run("//schem load hut").data["size"] == [4, 3, 4]
    assert ada.run("//paste").data == {"changed": 0}  # just where it was pasted before
    assert ada.run("//undo 2").data == {"changed": 72}
    assert ada.run("tick step 2").data["mode"] == "creative"
    party.settle()
    assert differences(party.sim.grid, ada.grid) == []


def test_a_whisper_reaches_only_its_listener(party):
    ada, bo, cy = party.join("Ada"), party.join("Bo"), party.join("Cy")
    ada.run("tell bo it's #1")
    ada.run("me waves")
    party.settle()
    assert Chatted("Ada, to you", "it's #1") in bo.inbox
    assert Message("* Ada waves") in cy.inbox
    assert not any(isinstance(event, Chatted) for event in cy.inbox)
    assert cy.run("chat").data["messages"] == [{"from": "Ada", "text": "waves"}]
    with pytest.raises(GameError, match="too fast"):
        for _ in range(30):
            ada.run("w Bo hi")


def test_op_deop_and_reasons(party):
    ada = party.join("Ada")
    party.run("op ada")
    assert party.sim.roles["Ada"] == Role.OWNER
    party.run("deop Ada")
    assert party.run("list")["players"][0]["role"] == "player"
    party.run("kick Ada time for bed")
    party.until(lambda: ada.end_reason)
    assert ada.end_reason.endswith("kicked out: time for bed")
    assert party.run("ban Ada broke my house", "ban Ann Lee", "banlist") == {
        "banned": ["Ada", "Ann Lee"]
    }
