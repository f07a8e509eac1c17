"""The text and the forms that mods and scripts have put on the players' screens."""

import itertools
from typing import TYPE_CHECKING, NamedTuple

from voxelsea.game.core.player import Player
from voxelsea.game.protocol.events import FormShown, HudText
from voxelsea.game.protocol.forms import Form
from voxelsea.game.protocol.requests import AnswerForm
from voxelsea.world.base.errors import GameError

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

_Slot = tuple[str, str]  # a text's owner, and its place on the HUD


class _OpenForm(NamedTuple):
    """A form that a player has yet to answer."""

    number: int
    owner: str
    form: Form


class Displays:
    """What each player is being shown. An owner is the name of a mod or a script."""

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim
        # Only texts with no time limit are kept: those for everyone, and those that each one has.
        self._for_all: dict[_Slot, HudText] = {}
        self._shown: dict[str, dict[_Slot, HudText]] = {}
        self._forms: dict[str, _OpenForm] = {}
        self._form_numbers = itertools.count(1)

    def show(self, text: HudText, player: Player | None) -> None:
        """Shows a text to one player, or to all. One that is there already is not sent again."""
        if player is None:
            _keep(self._for_all, text)
        for name in [player.name] if player else self._sim.players:
            shown = self._shown.setdefault(name, {})
            if shown.get((text.owner, text.place)) != text:
                _keep(shown, text)
                self._sim.events.send(name, text)

    def ask(self, owner: str, player: Player, form: Form) -> None:
        """It takes the place of any form that the player has."""
        number = next(self._form_numbers)
        self._forms[player.name] = _OpenForm(number, owner, form)
        self._sim.events.send(player.name, FormShown(number, form))

    def answer(self, player: Player, answer: AnswerForm) -> None:
        asked = self._forms.get(player.name)
        if not asked or asked.number != answer.number:  # it was withdrawn meanwhile
            return
        if not asked.form.accepts(answer.button, answer.values):
            raise GameError("that is no answer to the form")
        del self._forms[player.name]
        self._sim.game_events.announce(
            "FormAnswer",
            player,
            title=asked.form.title,
            button=answer.button,
            values=answer.values,
            recipient=asked.owner,
        )

    def withdraw(self, owner: str) -> None:
        """Takes away all that an owner has left up."""
        kept = (self._for_all, *self._shown.values())
        places = {text.place for texts in kept for text in texts.values() if text.owner == owner}
        for place in sorted(places):
            self.show(HudText(owner, place, ""), None)
        for name in [name for name, asked in self._forms.items() if asked.owner == owner]:
            self._sim.events.send(name, FormShown(self._forms.pop(name).number, None))

    def welcome(self, player: Player) -> None:
        self._shown.pop(player.name, None)
        self._forms.pop(player.name, None)
        for text in self._for_all.values():
            self.show(text, player)


def _keep(texts: dict[_Slot, HudText], text: HudText) -> None:
    if text.text and text.seconds is None:
        texts[text.owner, text.place] = text
    else:
        texts.pop((text.owner, text.place), None)
