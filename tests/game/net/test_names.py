"""Who is let in, and as whom."""

import logging
import os
import shutil
from dataclasses import replace

import pytest

from tests.game.net.support import Party
from tests.support import replies, voxelsea
from voxelsea.game.client.session import Session
from voxelsea.game.core.player import OWNER
from voxelsea.game.net.guest.link import Disconnected
from voxelsea.game.net.ownership import claim_world
from voxelsea.game.net.wire.identity import Identity
from voxelsea.game.net.wire.invite import Invite
from voxelsea.game.protocol.requests import Rename
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["Ann", "ANN", "ann ", "\N{FULLWIDTH LATIN CAPITAL LETTER A}nn"])
@pytest.mark.parametrize("is_here", [True, False])
def test_anothers_name_is_refused_in_any_letter_case(party, name, is_here):
    ann = party.join("Ann")
    if not is_here:
        ann.replica.link.hang_up("she has left")
        party.until(lambda: not party.sim.players)
    with pytest.raises(Disconnected, match="is someone else's"):
        party.dial(name, Identity.generate())
    assert list(party.sim.players) == ["Ann"] * is_here


@pytest.mark.parametrize("name", [OWNER, "player", "Captain", "CAPTAIN"])
def test_the_owners_names_are_refused(party, name):
    Session(party.simulation).ask(Rename("Captain"))
    with pytest.raises(Disconnected, match="is someone else's"):
        party.dial(name)


@pytest.mark.parametrize(
    "name", ["@a", "(console)", "../x", "a" * 25, "A\x1b[2J", "A\nB", "A\u202e"]
)
def test_a_name_that_is_not_plain_text_is_refused(party, name):
    with pytest.raises(Disconnected, match="name"):
        party.dial(name)
    assert party.sim.roster.guests == {}


def test_joining_twice_replaces_the_first_connection(survival):
    first = survival.join("Ann", at="40.5 64 3.5")
    survival.run("give Ann diamond 3")
    second = survival.join("ann", identity=survival.identity("Ann"))
    survival.until(lambda: first.end_reason)
    assert first.end_reason == "you have joined again from somewhere else"
    assert list(survival.sim.players) == ["Ann"]
    assert second.run("inventory").data["items"] == {"diamond": 3}
    assert second.player.position == (40.5, 64, 3.5)


def test_an_invite_needs_its_secret_and_its_server(party):
    invite = party.invite
    with pytest.raises(Disconnected, match="not this world's"):
        party.dial("Ann", invite=replace(invite, secret=bytes(16)))
    with pytest.raises(Disconnected, match="not the one that made this invite"):
        party.dial("Ann", invite=replace(invite, fingerprint=bytes(19)))
    assert party.sim.roster.guests == {}


def test_a_new_invite_keeps_those_who_are_here_and_ends_the_old_one(party):
    old = party.invite
    ann = party.join("Ann")
    assert party.run("invite new")["invite"] == party.run("invite")["invite"] != str(old)
    with pytest.raises(Disconnected, match="has been replaced"):
        party.dial("Bo", invite=old)
    party.join("Bo")
    assert [own["name"] for own in ann.run("players").data["players"]] == ["Ann", "Bo"]


def test_a_login_cannot_be_played_again(party):
    overheard = party.stranger().login("Ann")
    other = party.stranger()
    other.send(overheard)
    assert "signature" in other.farewell()


def test_a_kicked_guest_may_return_and_a_banned_one_not_even_renamed(party):
    ann = party.join("Ann")
    party.run("kick ann")
    party.until(lambda: ann.end_reason == "you were kicked out")
    both = [party.join(name, identity=party.identity("Ann")) for name in ("Ann", "Anna")]
    bo = party.join("Bo")
    party.run("ban Ann")
    party.until(lambda: {own.end_reason for own in both} == {"you are banned from this world"})
    assert list(party.sim.players) == [bo.player.name]
    for name in ("Ann", "Annie"):
        with pytest.raises(Disconnected, match="banned"):
            party.dial(name, party.identity("Ann"))
    party.run("pardon Ann")
    assert party.join("Ann").player.name == "Ann"


def test_an_unlocked_name_goes_to_the_next_computer(survival):
    survival.join("Ann")
    survival.run("give Ann diamond", "unlock Ann")
    assert survival.join("Ann", identity=Identity.generate()).inventory.counts() == {"diamond": 1}
    with pytest.raises(Disconnected, match="someone else's"):
        survival.dial("Ann")


def test_a_full_world_says_so(open_party):
    party = open_party(max_players=1)
    party.join("Ann")
    with pytest.raises(Disconnected, match="full"):
        party.dial("Bo")
    assert party.join("Ann").player.name == "Ann"
    assert party.join("Me", identity=Identity.load(), exact_name=False).player.name == OWNER


def test_one_invite_lets_in_only_so_many_new_names(party, monkeypatch):
    monkeypatch.setattr("voxelsea.game.net.server.host.MOST_NEWCOMERS", 1)
    party.dial("Ann")
    with pytest.raises(Disconnected, match="too many new names"):
        party.dial("Bo")
    party.dial("Ann")
    party.run("invite new")
    party.dial("Bo")


def test_players_roles_bans_and_the_invite_outlast_the_server(open_party):
    with open_party() as party:
        identities, invite = party.identities, party.invite
        party.join("Ann", "builder", at="300.5 64 0.5")
        party.run(
            "gamemode survival Ann", "give Ann diamond 2", "ban Bo", "gamerule pvp on", "stop"
        )
        party.until(lambda: not party.host.is_open)
    party = open_party()
    party.identities = identities
    assert replace(party.invite, port=invite.port) == invite
    ann = party.join("Ann")
    assert (ann.player.position, ann.player.mode) == ((300.5, 64, 0.5), "survival")
    assert (ann.sender.role, ann.inventory.counts()["diamond"]) == (Role.BUILDER, 2)
    assert ann.sim.rules.pvp
    with pytest.raises(Disconnected, match="banned"):
        party.dial("Bo")


def test_no_secret_is_in_the_world_or_open_to_other_users(party, home):
    party.join("Ann")
    party.run("save")
    world = b"".join(path.read_bytes() for path in home.glob("**/*.sqlite*"))
    assert b"Ann" in world
    for secret in (party.invite.secret, Identity.load().private_key, b"PRIVATE KEY"):
        assert secret not in world
    files = [path for path in (home / "multiplayer").rglob("*") if path.is_file()]
    assert len(files) == 3
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in files} == {0o600}


@pytest.mark.slow
def test_a_world_moves_to_a_server_and_back_with_the_same_owner(home, tmp_path, monkeypatch):
    script = "gamemode survival\ngive diamond 5\ntp 20.5 64 0.5\n"
    replies(voxelsea("run", "shared", "--preset", "flat", "--seed", 1, "--json", script=script))
    owner = Identity.load()
    (world,) = home.glob("**/shared-*.sqlite")
    moved = tmp_path / "server" / world.relative_to(home)
    moved.parent.mkdir(parents=True)
    shutil.copy(world, moved)
    with monkeypatch.context() as server:
        server.setenv("VOXELSEA_HOME", str(tmp_path / "server"))
        replies(voxelsea("run", "shared", "--json", script="status"))  # its upkeep takes nothing
        with Party(tmp_path / "server") as party:
            guest = party.join("Whatever", identity=owner, exact_name=False)
            assert (guest.player.name, guest.sender.role) == (OWNER, Role.OWNER)
            assert guest.player.position == (20.5, 64, 0.5)
            guest.run("give diamond")
            party.dial("Kid", owner, exact_name=True)
            assert party.sim.roles["Kid"] == Role.PLAYER
    shutil.copy(moved, world)
    (inventory,) = replies(voxelsea("run", "shared", "--json", script="inventory"))
    assert inventory["items"]["diamond"] == 6


def test_one_who_owned_a_world_on_a_server_is_that_player_at_home(party):
    roster = party.sim.roster
    party.join("Ann", "owner")
    party.join("Bo")
    for name, expected in (("Ann", "Ann"), ("Bo", OWNER)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Identity, "load", lambda name=name: party.identity(name))
            assert claim_world(roster) == expected
    assert roster.owner_key == party.identity("Bo").key_hash


def test_names_and_chat_stay_text(party, caplog):
    caplog.set_level(logging.INFO, "voxelsea")
    name = "Zoë'); DROP %s {0}"
    zoe, bo = party.join(name), party.join("Bo")
    zoe.run('say "#1" \x1b[2Jit\'s %s\u202e <b>\r\n12:00 forged')
    said = '"#1" [2Jit\'s %s <b> 12:00 forged'
    assert bo.run("chat").data == {"messages": [{"from": name, "text": said}]}
    assert [event.text for event in bo.inbox if hasattr(event, "speaker")] == [said]
    assert any("forged" in line for line in caplog.messages)
    assert all(line.isprintable() for line in caplog.messages)
    assert bo.run("say e\N{COMBINING ACUTE ACCENT}").data["text"] == "é"
    party.run("save")
    assert name in party.world.file.player_names


@pytest.mark.parametrize(
    "typed", ["  {}\r\n", "Come and play: <{}>.", '"{}"', "\ufeff{}", "{}/", "in capitals"]
)
def test_an_invite_is_found_in_what_was_pasted(typed):
    for host in ("192.168.1.5", "::1", "example.test"):
        invite = Invite(host, 24816, bytes(range(19)), bytes(range(16)))
        text = typed.format(invite) if "{}" in typed else str(invite).upper()
        assert Invite.parse(text) == invite


def test_a_damaged_invite_is_explained_without_its_secret():
    text = str(Invite("192.168.1.5", 24816, bytes(range(19)), bytes(range(16))))
    for damaged, reason in (
        (text[:-1], "cut short"),
        (text + "a", "mistyped"),
        (text.replace("24816", "99999"), "port"),
        ("192.168.1.5:24816", "no invite"),
    ):
        with pytest.raises(GameError, match=reason) as error:
            Invite.parse(damaged)
        assert text[-30:-10] not in str(error.value)


def test_a_world_that_knows_a_computer_keeps_its_player_whatever_name_is_typed(party):
    party.join("Zo B")
    again = party.join("Bo", identity=party.identity("Zo B"), exact_name=False)
    assert (again.player.name, list(again.world.warnings)) == (
        "Zo B",
        ["this world knows you as Zo B"],
    )


def test_a_name_with_a_space_needs_no_quotes(party):
    party.join("Zo B")
    party.run("role Zo B builder", "rollback zo b 5", "ban Zo B")
    assert party.run("guests") == {"guests": [{"name": "Zo B", "role": "builder", "banned": True}]}
    assert party.run("pardon Zo B") == {"name": "Zo B"}


def test_the_log_tells_leaving_from_a_lost_connection(party, caplog):
    caplog.set_level(logging.INFO, "voxelsea")
    party.join("Ann").replica.link.hang_up("she has left")
    party.raw_guest("Bo").close()
    party.until(lambda: not party.sim.players)
    assert {"'Ann' has left: they chose to", "'Bo' has left: the connection was lost"} < {
        *caplog.messages
    }
