"""What could come next in a command that is being typed."""

import functools
import re
from typing import NamedTuple

from voxelsea.game.commands.arguments import SWITCHES
from voxelsea.game.commands.completion.grammar import ETC, fitting, switches_in
from voxelsea.game.commands.completion.placeholders import command_names, fits, offers
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.commands.table import added_commands, command_named
from voxelsea.world.base.errors import GameError

# As in arguments.py, but a quote or a bracket may still be open.
_WORD = re.compile(r'"[^"]*"?|(?:\[[^\[\]]*\]?|\S)+')
# The part of a word that Tab replaces, such as one block of a pattern.
_LAST_PART = re.compile(r'^".*|[^,%\[=!^#\s]*$')
_NAMESPACE = "minecraft:"


class Completions(NamedTuple):
    """The ways in which a line could go on."""

    head: str  # the start of the line, which each offer follows
    offers: list[str]
    forms: list[str]  # those of its command's usage that fit so far


def completions(context: CommandContext, line: str) -> Completions:
    """An offer begins with what has been typed, or if none does, has a part that does."""
    found = list(_WORD.finditer(line, len(line) - len(line.lstrip().removeprefix("/"))))
    words = [match[0] for match in found]
    last = words.pop() if found and found[-1].end() == len(line) else ""
    begun = _LAST_PART.findall(last)[0]
    lead = last.removesuffix(begun)
    if begun.lower().startswith(_NAMESPACE):
        begun = begun[len(_NAMESPACE) :]
    choices, forms = _choices(context, [word.strip('"') for word in words], lead, begun)
    typed = begun.lower().strip('"')
    ordered = sorted(choices, key=str.lower)
    starting = [choice for choice in ordered if choice.lower().strip('"').startswith(typed)]
    containing = [choice for choice in ordered if f"_{typed}" in choice]
    return Completions(line.removesuffix(begun), starting or containing, forms)


def _choices(
    context: CommandContext, words: list[str], lead: str, begun: str
) -> tuple[set[str], list[str]]:
    """All that could follow some words, and the forms that they fit."""
    if not words:
        names = [name.removeprefix("/") for name in command_names(context)]
        return {name for name in names if name.startswith("/") == begun.startswith("/")}, []
    try:
        command = command_named(words[0], added_commands(context))
    except GameError:
        return set(), []
    choices = set[str]()
    forms = []
    for form in command.forms:
        switches = switches_in(form)
        arguments = _without_switches(words[1:], switches)
        spellings = fitting(form, arguments, functools.partial(fits, context))
        if not spellings:
            continue
        forms.append(form)
        if spellings[0][-2:] == (("COMMAND",), ETC) and arguments:
            return _choices(context, arguments[1:], lead, begun)
        if ETC in spellings[0] and len(arguments) >= len(spellings[0]) - 1:  # its next step
            return _choices(context, [words[0], *arguments[len(spellings[0]) - 1 :]], lead, begun)
        symbols = {
            symbol
            for own in spellings
            if len(own) > len(arguments)
            for symbol in own[len(arguments)]
        }
        if value := switches.get(words[-1].lower()):
            symbols = {value}
        elif begun.startswith("-") or not symbols:
            symbols |= switches.keys() - set(words)
        for symbol in symbols:
            choices.update(offers(context, symbol, words, lead))
    return choices, forms


def _without_switches(words: list[str], switches: dict[str, str]) -> list[str]:
    if not switches:
        return words
    befores = ["", *words]
    return [
        word
        for before, word in zip(befores, words, strict=False)
        if not (SWITCHES.fullmatch(word) or switches.get(before.lower()))
    ]
