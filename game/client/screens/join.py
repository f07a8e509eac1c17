"""The menu in which one joins a friend's world."""

from collections.abc import Callable
from functools import partial

from voxelsea.game.client.app import App
from voxelsea.game.client.known_servers import KnownServer, KnownServers
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.profile import Profile
from voxelsea.game.client.ui.line import LineBuffer
from voxelsea.game.client.ui.style import DANGER, GAP, MUTED, ROW, WARNING, across
from voxelsea.game.client.ui.widgets import Button, Label, TextField, Widget
from voxelsea.game.core.roster import player_name
from voxelsea.game.net.guest.link import Link
from voxelsea.game.net.wire.identity import Identity
from voxelsea.game.net.wire.invite import Invite
from voxelsea.game.phrases import sentence
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.errors import GameError

_LONGEST_PASTE = 1000
_SIDE_BUTTON = 56


class JoinMenu(Menu):
    """Takes an invite, and lists the worlds that were joined before. It stays while it dials."""

    def __init__(self, app: App, known: KnownServers, enter: Callable[[Link], None]) -> None:
        super().__init__(app)
        self._known = known
        self._enter = enter
        self._profile = Profile(app, known.name)
        self._invite = LineBuffer(_LONGEST_PASTE)
        self._link: Link | None = None  # while it is dialling
        self._error = ""

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        link = self._link
        if link and link.welcome.done():
            if error := link.welcome.exception():
                self.release_all()
                self._error = sentence(error)
            else:
                self._link = None
                self._known.name = self._profile.name or self._known.name
                self._known.save()
                self._enter(link)

    def release_all(self) -> None:
        super().release_all()
        if self._link:
            self._link.hang_up("you gave up")
            self._link = None

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(380, 290)
        x, y, width, _ = sheet
        footer = self.footer(sheet)
        field, paste = _with_side_button((x, y + 28, width, ROW))
        status = (x, y + 78, width, 2 * LINE_HEIGHT)
        list_top = y + 80 + 2 * LINE_HEIGHT
        area = (x, list_top, width, footer[1] - list_top - GAP)
        rows = [self._row(server, area) for server in self._known.servers]
        join, back = across(footer, 2)
        return [
            self.heading("Join a friend", sheet),
            TextField(field, self._invite, "Paste the invite that your friend sent", self._join),
            Button(paste, "Paste", self._paste),
            *self._profile.widgets((x, y + 52, width, ROW), self._join),
            Label(status, self._status, WARNING if self._error else MUTED),
            *self.scroller.arrange(area, ROW + GAP, rows),
            Button(join, "Join", self._join, enabled=not self._link),
            Button(back, "Back", self.app.back),
        ]

    @property
    def _status(self) -> str:
        if self._link:
            return f"Connecting to {self._link.invite.address}..."
        return self._error or ("Or go back to one of these" if self._known.servers else "")

    def _row(self, server: KnownServer, rect: Rect) -> list[Widget]:
        main, forget = _with_side_button((*rect[:3], ROW))
        address = Invite.parse(server.invite).address
        rejoin = partial(self._dial, server.invite, server.name, exact_name=True)
        return [
            Button(main, f"{server.world}, as {server.name}", rejoin, address, MUTED),
            Button(forget, "Forget", partial(self._known.forget, server), lit_face=DANGER),
        ]

    def _paste(self) -> None:
        self._invite.replace(self.app.window.get_clipboard_text())

    def _join(self) -> None:
        self._dial(self._invite.text, self._profile.name, exact_name=False)

    def _dial(self, text: str, name: str, *, exact_name: bool) -> None:
        self.release_all()
        self._error = ""
        try:
            invite = Invite.parse(text)
            self._link = Link(invite, Identity.load(), player_name(name), exact_name=exact_name)
        except (GameError, OSError) as error:
            self._error = sentence(error)


def _with_side_button(row: Rect) -> tuple[Rect, Rect]:
    x, y, width, height = row
    main = width - _SIDE_BUTTON - GAP
    return (x, y, main, height), (x + main + GAP, y, _SIDE_BUTTON, height)
