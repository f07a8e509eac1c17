from tests.game.net.support import block, holding, pressing
from voxelsea.game.protocol.requests import PinPaste


def test_a_guest_who_spectates_passes_through_rock_unseen(survival):
    ada, bo = survival.join("Ada"), survival.join("Bo")
    assert [player.name for player in bo.bodies.players] == ["Ada"]
    survival.run("gamemode spectator Ada")
    survival.settle()
    corrections = ada.replica.movement.corrections
    survival.tick(20, {ada: holding("sneak")})
    survival.tick(20)
    survival.settle()
    assert ada.player.position == survival.sim.players["Ada"].position
    assert ada.player.position[1] < 60
    assert ada.replica.movement.corrections == corrections
    assert bo.bodies.players == []


def test_a_guests_paste_goes_where_it_was_nudged_to(party):
    ada = party.join("Ada", "builder")
    for line in ("fill 0 70 0 2 70 0 bricks", "copy 0 70 0 2 70 0", "paste"):
        ada.run(line)
    party.settle()
    ada.send(PinPaste((5, 66, 7)))
    assert ada.interaction.paste_corner(ada.eye, ada.player.look) == (5, 66, 7)
    ada.turn(90, 30)
    ada.run("rotate 90")  # about its middle
    party.settle()
    assert ada.interaction.paste_corner(ada.eye, ada.player.look) == (6, 66, 6)
    party.tick(1, {ada: pressing("use")})
    party.until(lambda: block(ada, 6, 66, 8) == "bricks")
    ada.run("paste")
    party.settle()
    assert ada.editor.pinned_at is None
