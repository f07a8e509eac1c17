"""docs/protocol.md says what the code does, and a guest outlives a server that does not keep it."""

import logging
import re

import msgspec
import pytest

from voxelsea.game.net.wire import messages
from voxelsea.game.net.wire.connection import frame_of
from voxelsea.game.net.wire.entity_codec import RECORD
from voxelsea.game.protocol.events import Event
from voxelsea.game.protocol.requests import Request
from voxelsea.world.base.paths import ROOT

PAGE = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
BASES = (Request, Event, messages.GuestMessage, messages.ServerMessage)


def test_the_page_names_every_message_and_key():
    kinds = [messages.Login, *(kind for base in BASES for kind in base.__subclasses__())]
    names = {kind.__name__ for kind in kinds}
    names |= {field.name for kind in kinds for field in msgspec.structs.fields(kind)}
    assert names - set(re.findall(r"`(\w+)`", PAGE)) == set()
    assert f"record is {RECORD.itemsize} bytes" in PAGE


@pytest.mark.sampled
@pytest.mark.parametrize(
    "message",
    [
        messages.ColumnChange((0, 0), states=b"not zlib"),
        messages.ColumnData((0, 0), b"not a column"),
        messages.Update(0, entities=b"\xff" * RECORD.itemsize),
        messages.Update(0, left=["Nobody"]),
        messages.Update(0, clipboard=messages.Clipboard((2**20, 2**20, 2**20), b"")),
    ],
    ids=lambda message: type(message).__name__,
)
def test_a_guest_leaves_a_server_that_sends_nonsense(party, caplog, message):
    caplog.set_level(logging.CRITICAL)
    ann = party.join("Ann")
    party.host.guests["Ann"].connection.send(frame_of(message))
    party.until(lambda: ann.end_reason)
    assert "makes no sense" in ann.end_reason


def test_no_name_that_a_server_sends_becomes_a_path(party):
    party.host._additions = {"../blocks.toml": b"x", "textures/blocks/../../a.png": b"x"}
    assert party.join("Ann").grid.blocks.additions.files == {}
