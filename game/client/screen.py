"""The base classes of the screens, and of what is drawn behind them."""


class Screen:
    """One state of the interface, such as a menu or play itself.

    The top screen takes all the input and draws the frame. This base class ignores every event.
    Mouse buttons count as keys.
    """

    captures_mouse = False  # the pointer is hidden, and the mouse turns the view
    captures_keys = False  # it takes even the global keys, such as fullscreen
    delays_reopening = False  # of the world, for the mods' new content

    def frame(self, seconds: float) -> None:
        """Updates and draws. `seconds` is the time since the last frame."""

    def entered(self) -> None:
        """Called when the screen comes to the top."""

    def key_down(self, name: str) -> None:
        pass

    def key_up(self, name: str) -> None:
        pass

    def typed(self, text: str) -> None:
        pass

    def edited(self, motion: int, *, selecting: bool) -> None:
        """Handles a cursor or delete key, one of pyglet's `MOTION_*`. It repeats while held."""

    def turned(self, right: float, up: float) -> None:
        """Handles a motion of the mouse, in pixels, or on macOS in points."""

    def scrolled(self, up: float) -> None:
        """Handles the mouse wheel, in notches or fractions of one."""

    def dropped(self, path: str) -> None:
        """Handles a file that was dropped onto the window."""

    def release_all(self) -> None:
        """Forgets every key that is held down, since no `key_up` will come for it."""


class Background:
    """What is drawn behind the screens: the player's world, the title's, or nothing."""

    def keep_going(self, seconds: float) -> None:
        """Does what no screen may pause. It is called in every frame, before the top screen's."""

    def draw(self, seconds: float) -> None:
        pass

    def may_leave(self) -> bool:
        """Saves whatever must be kept, and returns whether it is safe to leave."""
        return True
