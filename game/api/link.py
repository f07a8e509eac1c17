"""The API's way to a world, wherever that runs."""

import re
from typing import Any, Literal, get_args, get_origin

import msgspec
import numpy as np

from voxelsea.game.api.errors import Error
from voxelsea.game.protocol.calls import CALLS, Answer, Call
from voxelsea.world.base.errors import GameError

_PLACE = re.compile(r"(.*) - at .*?`\$\.(?:form\.)?(\w+)[^`]*`", re.DOTALL)


class Link:
    """Carries calls to a world: in this process, over a socket, or around a mod."""

    def call(self, call: Call[Answer]) -> Answer:
        """Checks a call, and has it carried out."""
        try:
            encoded = msgspec.msgpack.encode(call, enc_hook=plain)
            checked = CALLS.decode(encoded)
        except (msgspec.ValidationError, TypeError, OverflowError, UnicodeError) as error:
            raise Error(_explained(call, str(error))) from None
        try:
            answer: Answer = self.carry_out(checked)
        except GameError as error:
            raise Error(str(error)) from None
        return answer

    def carry_out(self, call: Call[Any]) -> Any:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError


def _explained(call: Call[Any], complaint: str) -> str:
    """The checker's complaint, in terms of the argument that was given."""
    if not (match := _PLACE.fullmatch(complaint)):
        return complaint
    problem, argument = match.groups()
    kind = type(call).__annotations__.get(argument)
    if get_origin(kind) is Literal:
        problem = f"choose from {', '.join(get_args(kind))}"
    return f"`{argument}` is wrong: {problem}"


def plain(value: object) -> object:
    """A numpy number or array as Python's own, for an encoder."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be used here")
