"""What a screen is: the one thing that takes the input and draws the frame."""

from render.canvas import Colour

Place = tuple[float, float]  # in the canvas's pixels

PANEL: Colour = (0.03, 0.07, 0.13, 0.62)
EDGE: Colour = (0.55, 0.75, 0.9, 0.55)
ACCENT: Colour = (0.4, 0.85, 0.95, 1)
MUTED: Colour = (0.68, 0.77, 0.86, 1)
WARNING: Colour = (1, 0.62, 0.5, 1)


class Screen:
    """Ignores every event, until a subclass says otherwise."""

    captures_mouse = False

    def frame(self, seconds: float) -> None:
        pass

    def key_down(self, symbol: int) -> None:
        pass

    def key_up(self, symbol: int) -> None:
        pass

    def typed(self, text: str) -> None:
        pass

    def edited(self, motion: int) -> None:
        """A cursor or deleting key, which repeats while held."""

    def button_down(self, button: int) -> None:
        pass

    def button_up(self, button: int) -> None:
        pass

    def turned(self, right: float, up: float) -> None:
        pass

    def scrolled(self, up: float) -> None:
        pass

    def release_all(self) -> None:
        """Whatever is held down will send no release."""

    def may_quit(self) -> bool:
        return True
