"""`voxelsea.Mod`, with which a mod's code declares what it adds."""

import contextvars
from collections.abc import Callable
from typing import Any, Literal, Protocol, TypeVar

from numpy.typing import ArrayLike

from voxelsea.game.api.behaviours import BlockBehaviour, ItemBehaviour
from voxelsea.game.api.column import Column
from voxelsea.game.api.entities import Entity
from voxelsea.game.api.errors import Error
from voxelsea.game.api.events import KINDS, Event
from voxelsea.game.api.world import World

Function = TypeVar("Function", bound=Callable[..., Any])
AnyEvent = TypeVar("AnyEvent", bound=Event)
BlockClass = TypeVar("BlockClass", bound=type[BlockBehaviour])
ItemClass = TypeVar("ItemClass", bound=type[ItemBehaviour])
Handler = Callable[[AnyEvent], object]
Timer = Callable[[], object]
Goal = Callable[[Entity], ArrayLike | None]
Layer = Callable[[Column], object]
RoleName = Literal["visitor", "player", "builder", "owner"]


class ModHost(Protocol):
    """The game's side of a mod. game/mod_runtime/running_mod.py has the real one."""

    name: str
    world: World
    data: dict[str, Any]

    def add_command(self, name: str, role: str, function: Callable[..., Any]) -> None: ...
    def add_handler(self, kind: str, handler: Handler[Any]) -> None: ...
    def add_timer(self, ticks: int, timer: Timer, *, repeats: bool) -> None: ...
    def add_block(self, names: tuple[str, ...], behaviour: type[BlockBehaviour]) -> None: ...
    def add_item(self, names: tuple[str, ...], behaviour: type[ItemBehaviour]) -> None: ...
    def add_goal(self, kind: str, before: str | None, speed: float, goal: Goal) -> None: ...
    def add_layer(self, name: str, layer: Layer) -> None: ...


LOADING = contextvars.ContextVar[ModHost]("the mod whose code is being imported")


class Mod:
    """The mod that is being loaded. Its methods are decorators, for the top level of mod.py."""

    __slots__ = ("_host",)

    def __init__(self) -> None:
        try:
            self._host = LOADING.get()
        except LookupError:
            advice = "switch it on with: voxelsea play WORLD --mod NAME"
            raise Error(f"a mod is run by the game, and not by itself; {advice}") from None

    @property
    def name(self) -> str:
        """The name of its folder, or of its entry point."""
        return self._host.name

    @property
    def world(self) -> World:
        """Its world, which can be used from the `Start` event on."""
        return self._host.world

    @property
    def data(self) -> dict[str, Any]:
        """A dict that is saved with the world, and outlasts a reload. It holds what JSON can."""
        return self._host.data

    def command(self, name: str, role: RoleName = "builder") -> Callable[[Function], Function]:
        """Adds a console command, for those who have at least a role.

        The function is given the `Player`, or None at a server's console, and then an argument
        for each word. Their annotations may be `int`, `float`, `bool`, `str`, `Player` or a
        `Literal`. It returns the answer, as text or a dict, or raises `Error`.
        """
        _check_names("command", name)
        return _passing_to(lambda function: self._host.add_command(name, role, function))

    def on(self, kind: type[AnyEvent]) -> Callable[[Handler[AnyEvent]], Handler[AnyEvent]]:
        """Adds a handler for a kind of event, such as `voxelsea.BlockBreak`."""
        if kind not in KINDS.values():
            raise Error(f"write @mod.on(voxelsea.KIND), with one of {', '.join(KINDS)}")
        return _passing_to(lambda handler: self._host.add_handler(kind.__name__, handler))

    def every(self, ticks: int) -> Callable[[Function], Function]:
        """Calls a function once in so many ticks. There are 20 in a second."""
        if callable(ticks):
            raise Error("write @mod.every(TICKS), as in @mod.every(20)")
        return _passing_to(lambda timer: self._host.add_timer(ticks, timer, repeats=True))

    def after(self, ticks: int, function: Timer) -> None:
        """Calls a function once, so many ticks from now, unless the mod has stopped by then."""
        self._host.add_timer(ticks, function, repeats=False)

    def block(self, *names: str) -> Callable[[BlockClass], BlockClass]:
        """Gives a `BlockBehaviour` to blocks that have none: the mod's own, or the game's."""
        _check_names("block", *names)
        return _passing_to(lambda behaviour: self._host.add_block(names, behaviour))

    def item(self, *names: str) -> Callable[[ItemClass], ItemClass]:
        """Gives an `ItemBehaviour` to items, in place of what using them did."""
        _check_names("item", *names)
        return _passing_to(lambda behaviour: self._host.add_item(names, behaviour))

    def goal(
        self, kind: str, before: str | None = None, speed: float = 1.0
    ) -> Callable[[Goal], Goal]:
        """Adds a goal to a kind of creature, ahead of all its goals or `before` one of them.

        Twice a second the function is given each creature. It returns where that is to go, at a
        multiple of its usual `speed`, or None to leave it to its later goals.
        """
        _check_names("goal", kind)
        return _passing_to(lambda goal: self._host.add_goal(kind, before, speed, goal))

    def layer(self, name: str) -> Callable[[Layer], Layer]:
        """Adds a layer of generation after the recipe's. The function changes a `Column`.

        It runs on another thread, so it cannot use `world`. `name` seeds its random numbers.
        """
        _check_names("layer", name)
        return _passing_to(lambda layer: self._host.add_layer(name, layer))


def _passing_to(add: Callable[[Any], None]) -> Callable[[Any], Any]:
    """A decorator that hands over what it decorates, and leaves it as it is."""

    def decorator(decorated: Any) -> Any:
        add(decorated)
        return decorated

    return decorator


def _check_names(method: str, *names: object) -> None:
    if not (names and all(isinstance(name, str) for name in names)):
        raise Error(f'write @mod.{method}("NAME"), with a name in the brackets')
