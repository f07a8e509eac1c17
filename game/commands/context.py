"""What a command works on, and what it answers."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from PIL import Image

from voxelsea.game.phrases import count_of
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.session import Session
from voxelsea.world.base.space import ColumnKey, with_neighbours


@dataclass(frozen=True)
class Context:
    session: Session
    settings: Settings
    photograph: Callable[[tuple[int, int] | None], Image.Image]
    most_ticks: int = 1_000_000  # in one command
    keep: Callable[[str], None] = lambda key: None  # is told of each setting that changes

    def loaded(self, columns: Iterable[ColumnKey]) -> AbstractContextManager[None]:
        """Waits for columns and for their neighbours, which make their light exact."""
        return self.session.world.streamer.pinned(sorted(with_neighbours(columns)))


@dataclass(frozen=True)
class Reply:
    text: str
    data: dict[str, object] = field(default_factory=dict)


def changed(count: int, verb: str = "Changed") -> Reply:
    return Reply(f"{verb} {count_of(count, 'block')}", {"changed": count})
