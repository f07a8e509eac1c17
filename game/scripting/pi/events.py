"""The requests that poll for block hits, chat and arrows."""

from collections.abc import Callable

from voxelsea.game.commands.targets import Target
from voxelsea.game.core.player import Player
from voxelsea.game.phrases import display_name
from voxelsea.game.protocol.game_events import GameEvent
from voxelsea.game.scripting.pi.arguments import Arguments
from voxelsea.game.scripting.script import Script
from voxelsea.world.base.space import cell_of

_FACES = ("down", "up", "north", "south", "west", "east")  # as Minecraft numbers them
_SEPARATORS = str.maketrans("|,", "/;")


class PiEvents:
    """Takes one script's events: those of one player, or with no target those of all."""

    def __init__(self, script: Script) -> None:
        self._events = script.events

    def block_hits(self, target: Target | None, args: Arguments) -> str:
        """A hit is a right click with a sword."""
        hits = self._take(target, lambda own: own.kind == "BlockUse" and own.item.endswith("sword"))
        return "|".join(
            f"{args.spelled(hit.cell)},{_FACES.index(hit.side)},{hit.player.id}"
            for hit in hits
            if hit.player and hit.cell
        )

    def chat_posts(self, target: Target | None, args: Arguments) -> str:
        posts = self._take(target, lambda own: own.kind == "Chat")
        return "|".join(
            f"{post.player.id},{post.text.replace('|', '/')}" for post in posts if post.player
        )

    def projectile_hits(self, target: Target | None, args: Arguments) -> str:
        entries = []
        for hit in self._take(target, lambda own: own.kind == "ArrowHit"):
            assert hit.player and hit.position
            victim = (hit.target.name or display_name(hit.target.kind)) if hit.target else ""
            names = ",".join(name.translate(_SEPARATORS) for name in (hit.player.name, victim))
            entries.append(f"{args.spelled(hit.cell or cell_of(hit.position))},1,{names}")
        return "|".join(entries)

    def clear(self, target: Target | None, args: Arguments) -> None:
        self._take(target, lambda _: True)

    def _take(
        self, target: Target | None, is_wanted: Callable[[GameEvent], bool]
    ) -> list[GameEvent]:
        taken = []
        for _ in range(len(self._events)):
            event = self._events.popleft()
            is_theirs = (
                isinstance(target, Player) and event.player and event.player.id == target.number
            )
            if is_wanted(event) and (target is None or is_theirs):
                taken.append(event)
            else:
                self._events.append(event)
        return taken
