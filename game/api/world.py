"""A world, as a program sees it."""

import contextlib
import io
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from voxelsea.game.api.arrays import BlockArray, BlockData, WorldArray, array_of
from voxelsea.game.api.coordinates import as_point
from voxelsea.game.api.entities import Entity, Player
from voxelsea.game.api.errors import Error
from voxelsea.game.api.events import Event, event_of
from voxelsea.game.api.link import Link
from voxelsea.game.protocol import calls
from voxelsea.game.protocol.forms import HudPlace
from voxelsea.world.base.space import Point

_IN_A_NOTEBOOK = (800, 450)


class World:
    """A world, from `voxelsea.open`, from `voxelsea.connect`, or a mod's.

    x is east, y is up from 0 to 255, and z is south. A mistake raises `Error`, and changes nothing.
    """

    __slots__ = ("_link",)

    def __init__(self, link: Link) -> None:
        self._link = link

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        try:
            return f"<World {self.name!r}, seed {self.seed}>"
        except Error:
            return "<World, not open>"

    def _repr_png_(self) -> bytes | None:
        """How a notebook shows it."""
        try:
            picture = self.screenshot(_IN_A_NOTEBOOK)
        except Error:
            return None
        file = io.BytesIO()
        picture.save(file, "PNG")
        return file.getvalue()

    @property
    def name(self) -> str:
        """As the list of worlds shows it."""
        return self._link.call(calls.Describe()).name

    @property
    def seed(self) -> int:
        """The seed of its terrain."""
        return self._link.call(calls.Describe()).seed

    @property
    def spawn(self) -> Point:
        """Where new players start."""
        return self._link.call(calls.Describe()).spawn

    @property
    def ticks(self) -> int:
        """How many have passed since it was made. There are 20 in a second."""
        return self._link.call(calls.Describe()).ticks

    @property
    def blocks(self) -> BlockArray:
        """The blocks by x, y and z, to read and assign to, as in `blocks[0:9, 64, 0:9] = "sand"`.

        A name has those properties that are not the usual ones, as in "oak_log[axis=x]".
        """
        return BlockArray(self._link)

    @property
    def block_types(self) -> WorldArray:
        """Like `blocks`, but the names have no properties: any oak log is "oak_log"."""
        return WorldArray(self._link, "block_types")

    @property
    def block_data(self) -> BlockData:
        """A dict for the block at x, y and z, which is kept until the block is replaced."""
        return BlockData(self._link)

    @property
    def sky_light(self) -> WorldArray:
        """How much of the sky's light reaches x, y and z, from 0 to 15, by day or by night."""
        return WorldArray(self._link, "sky_light")

    @property
    def block_light(self) -> WorldArray:
        """The light of torches and the like at x, y and z, from 0 to 15."""
        return WorldArray(self._link, "block_light")

    @property
    def heights(self) -> WorldArray:
        """The y of the highest block that one could stand on at x and z, or -1."""
        return WorldArray(self._link, "heights")

    @property
    def biomes(self) -> WorldArray:
        """The name of the biome at x and z."""
        return WorldArray(self._link, "biomes")

    def blocks_like(self, colours: ArrayLike | Image.Image) -> Any:
        """The plain block nearest to each colour, whose last axis is red, green and blue.

        They run to 255, or to 1 if they are floats and none is more, as matplotlib's do. Any alpha
        is ignored. A Pillow image gives an array of [row, column].
        """
        array = np.asarray(colours.convert("RGB") if isinstance(colours, Image.Image) else colours)
        are_colours = array.size and array.dtype.kind in "iuf" and array.shape[-1:] in ((3,), (4,))
        if not (are_colours and 0 <= array.min() <= array.max() <= 255):
            raise Error("a colour is red, green and blue from 0 to 255, as in (255, 128, 0)")
        array = array[..., :3]
        if array.dtype.kind == "f" and array.max() <= 1:
            array = array * 255
        rows = calls.Array.of(array.reshape(-1, 3), "u1")
        names = array_of(self._link.call(calls.MatchColours(rows))).reshape(array.shape[:-1])
        return names if names.ndim else names.item()

    @property
    def players(self) -> list[Player]:
        """Everyone who is here, in the order in which they came."""
        return [Player(self._link, ref) for ref in self._link.call(calls.ListPlayers())]

    @property
    def player(self) -> Player:
        """The host, or on a server the one who has been here longest."""
        if not (players := self.players):
            raise Error("no player is here; join the server first")
        return players[0]

    def entities(self, kind: str | None = None) -> list[Entity]:
        """The entities near the players and wherever else is loaded, or those of one kind."""
        return [Entity(self._link, ref) for ref in self._link.call(calls.ListEntities(kind))]

    def summon(self, kind: str, position: ArrayLike) -> Entity:
        """Makes a creature, a "boat" or lit "tnt"."""
        return Entity(self._link, self._link.call(calls.Summon(kind, as_point(position))))

    def say(self, text: object) -> None:
        """Puts text in everyone's chat."""
        self._link.call(calls.Say(str(text)))

    def show(self, text: object, at: HudPlace = "bar", seconds: float | None = None) -> None:
        """Puts text on everyone's screen: as a "title", in the "bar" over the hotbar, or in the
        "sidebar". It stays for some `seconds`, or until it is replaced. "" takes it away.
        """
        self._link.call(calls.Show(str(text), at, seconds))

    def play_sound(self, sound: calls.Sound, position: ArrayLike | None = None) -> None:
        """Plays a sound at a place, or to everyone alike."""
        point = None if position is None else as_point(position)
        self._link.call(calls.PlaySound(sound, point))

    def run(self, command: str) -> dict[str, Any]:
        """Runs a line of the console, and returns what `--json` would print for it."""
        return self._link.call(calls.Run(command))

    def tick(self, count: int = 1) -> None:
        """Lets ticks pass: as fast as they can with no window, and otherwise in real time."""
        self._link.call(calls.Wait(count))

    def events(self) -> list[Event]:
        """What has happened since the last call, up to the latest thousand events."""
        return [event_of(self._link, event) for event in self._link.call(calls.TakeEvents())]

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """A `with` block whose edits are one undo. One inside another only joins it.

        If it raises, they are taken back, and so are `Player.give` and `Player.take`.
        """
        self._link.call(calls.Begin())
        try:
            yield
        except BaseException:
            with contextlib.suppress(Error):  # a connection that has ended takes them back too
                self._link.call(calls.End(has_failed=True))
            raise
        self._link.call(calls.End(has_failed=False))

    def undo(self) -> int:
        """Takes back the last edit or transaction, and returns how many blocks that changed."""
        return int(self.run("undo")["changed"])

    def screenshot(self, size: tuple[int, int] | None = None) -> Image.Image:
        """What `player` sees, once all of it has loaded. `size` is a width and a height."""
        return Image.fromarray(self._link.call(calls.Screenshot(size)).values)

    def close(self) -> None:
        """Saves and closes a world that was opened, or disconnects. `with` does this too."""
        self._link.close()
