"""A resource pack acts on one computer alone."""

from tests.render.packs.support import RED, plain, write_pack
from voxelsea.game.protocol.events import CommandFailed
from voxelsea.game.protocol.requests import RunCommand


def test_a_guests_pack_is_theirs_alone(party, home):
    write_pack(home / "packs/Red.zip", {"block/stone.png": plain(RED)})
    ann = party.join("Ann")
    bob = party.join("Bob")
    assert ann.run("set resource_pack red").data["value"] == "Red.zip"
    party.settle()
    assert list(ann.pack.textures) == ["blocks/stone"]
    assert (party.settings.resource_pack, bob.pack.textures) == ("none", {})


def test_no_guest_can_name_a_pack_on_the_server(party, home):
    write_pack(home / "packs/Red.zip", {"block/stone.png": plain(RED)})
    ann = party.join("Ann", role="owner")
    party.simulation.submit(ann.player.name, RunCommand("set resource_pack red"))
    failures = [
        event.reason
        for event in party.simulation.take_events(ann.player.name)
        if isinstance(event, CommandFailed)
    ]
    assert [reason.startswith("a guest can set only") for reason in failures] == [True]
    assert party.settings.resource_pack == "none"
