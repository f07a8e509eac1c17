"""What the game's window does on every system."""

from collections.abc import Callable

import pyglet


def us_symbols(rows: dict[int, str]) -> dict[int, int]:
    """Returns pyglet's symbol for each key code, given runs of US keys by their first code."""
    return {first + i: ord(letter) for first, row in rows.items() for i, letter in enumerate(row)}


# The keys whose symbols would follow the layout, by their scan codes on a PC.
SCAN_CODE_SYMBOLS = us_symbols(
    {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
)


class GameWindow(pyglet.window.Window):  # type: ignore[misc]
    """The base of each system's window. The subclasses make their events alike:

    - A key's symbol names its position on a US keyboard, whatever the layout.
    - A key's press comes before the text that it types.
    - The mouse moves as far with a button down as without, and the wheel is positive upward.
    - Every request to quit is an `on_close`, which the game may refuse.
    """

    _failure: BaseException | None = None

    def run(self, frame: Callable[[], None]) -> None:
        """Handles events and calls `frame`, until `stop` is called or one of them raises."""
        self.push_handlers(on_draw=frame)
        pyglet.app.run(0)
        self.pop_handlers()
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def stop(self) -> None:
        pyglet.app.exit()

    def forget_pressed_keys(self) -> None:
        """Called when the releases of the keys that are down will not come."""

    def draw(self, seconds: float) -> None:
        """Asks for a frame. pyglet's own would also flip, whether or not anything was drawn."""
        self.dispatch_event("on_draw")

    def dispatch_event(self, name: str, *arguments: object) -> None:
        """Keeps a handler's exception for `run` to raise.

        Windows and macOS call the handlers through ctypes, which would print it and carry on.
        """
        if not self._failure:
            try:
                super().dispatch_event(name, *arguments)
            except BaseException as error:
                self._failure = error
        if self._failure:
            self.stop()

    def on_resize(self, width: int, height: int) -> None:
        """Does nothing, since each frame sets its own viewport."""
