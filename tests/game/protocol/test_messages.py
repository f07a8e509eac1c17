import functools
import operator

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voxelsea.game.protocol.events import CommandReplied, Event
from voxelsea.game.protocol.forms import Form
from voxelsea.game.protocol.requests import Request

st.register_type_strategy(float, st.floats(allow_nan=False))
st.register_type_strategy(int, st.integers(-(2**31), 2**31))
# Hypothesis does not read msgspec's limits on lengths.
FORM = Form("Title", "", {"Name": "", "Tall": True, "Gift": ["apple"]}, ["OK"])
st.register_type_strategy(Form, st.just(FORM))


@pytest.mark.slow
@pytest.mark.parametrize("base", [Request, Event])
@settings(max_examples=100)
@given(data=st.data())
def test_every_message_can_cross_a_socket(base, data):
    kinds = base.__subclasses__()
    kind = data.draw(st.sampled_from(kinds))
    fields = {field.name: st.from_type(field.type) for field in msgspec.structs.fields(kind)}
    if kind is CommandReplied:
        fields["data"] = st.dictionaries(st.text(), st.text())
    message = data.draw(st.builds(kind, **fields))
    any_kind = functools.reduce(operator.or_, kinds)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(message), type=any_kind) == message
