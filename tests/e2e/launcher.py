"""Runs the game as `main.py` does, and answers a test's requests between frames.

    python -m tests.e2e.launcher SOCKET_FD [the game's arguments]

A request is one line of JSON: a verb and its arguments. The answer is the game's status, sent once
the game has handled all the input that came before the request, and has shown a frame since.
"""

import contextlib
import json
import select
import socket
import sys

from voxelsea.game.cli.main import run
from voxelsea.game.client import window


def ticks_of(app):
    """The open world's tick count, or None. Only this function knows the simulation's internals."""
    session = getattr(app.background, "session", None)
    return session.clock.tick if session else None


def status_of(app):
    return {
        "screen": type(app.screen).__name__,
        "ticks": ticks_of(app),
        "size": app.size,
        "hidden": app.hidden,
        "focused": app.window._active,
    }


class Responder:
    """The game's end of the socket."""

    def __init__(self, connection):
        self._connection = connection
        self._lines = connection.makefile("rw")
        self._answer_due = False

    def after_frame(self, app):
        if self._answer_due:
            self._answer_due = False
            sync_with_x_server(app)  # so that the frame is on the screen
            print(json.dumps(status_of(app)), file=self._lines, flush=True)
        elif select.select([self._connection], [], [], 0)[0] and (line := self._lines.readline()):
            self._answer_due = True
            sync_with_x_server(app)  # so that pyglet finds all the input before the next frame
            self._obey(app, *json.loads(line))

    def _obey(self, app, verb, *arguments):
        if verb == "drop_file":  # xdotool cannot drag between programs
            app.window.dispatch_event("on_file_drop", 0, 0, list(arguments))
        elif verb == "crash":
            raise RuntimeError("the test asked for a crash")


def sync_with_x_server(app):
    from pyglet.libs.x11 import xlib

    xlib.XSync(app.window._x_display, False)


def main(descriptor, *arguments):
    responder = Responder(socket.socket(fileno=int(descriptor)))
    open_window = window.open_window

    @contextlib.contextmanager
    def open_watched_window(settings):
        with open_window(settings) as opened:
            from voxelsea.game.client.app import App  # pyglet must be configured first

            frame = App._frame

            def watched_frame(app):
                frame(app)
                responder.after_frame(app)

            App._frame = watched_frame
            yield opened

    window.open_window = open_watched_window
    return run(list(arguments))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
