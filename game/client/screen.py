"""What a screen is: the one thing that takes the input and draws the frame."""


class Screen:
    """Ignores every event, until a subclass says otherwise. Mouse buttons count as keys."""

    captures_mouse = False
    captures_keys = False  # even those that work on every other screen

    def frame(self, seconds: float) -> None:
        pass

    def entered(self) -> None:
        """It has just come to the top."""

    def key_down(self, name: str) -> None:
        pass

    def key_up(self, name: str) -> None:
        pass

    def typed(self, text: str) -> None:
        pass

    def edited(self, motion: int, *, selecting: bool) -> None:
        """A cursor or deleting key, which repeats while held."""

    def turned(self, right: float, up: float) -> None:
        pass

    def scrolled(self, up: float) -> None:
        pass

    def dropped(self, path: str) -> None:
        """A file, onto the window."""

    def release_all(self) -> None:
        """Whatever is held down will send no release."""


class Background:
    """The world that shows behind the screens."""

    def draw(self, seconds: float) -> None:
        pass

    def may_leave(self) -> bool:
        return True
