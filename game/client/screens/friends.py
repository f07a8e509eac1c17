"""The menu of a world that is open to friends: its invite, and who has come."""

import time
from functools import partial

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.known_servers import KnownServers
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.dialogs import Dialog, notice
from voxelsea.game.client.screens.profile import PORTRAIT, Profile
from voxelsea.game.client.ui.style import ACCENT, DANGER, EDGE, GAP, MUTED, ROW, SHEET, across
from voxelsea.game.client.ui.widgets import Button, Drawing, Label, Widget
from voxelsea.game.core.player import OWNER, Player
from voxelsea.game.net.server.addresses import Endpoint
from voxelsea.game.phrases import count_of, sentence
from voxelsea.game.protocol.requests import Rename
from voxelsea.game.protocol.roles import Role
from voxelsea.render.models.player import skin_of
from voxelsea.render.ui.canvas import Rect
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.render.ui.portraits import FACE_SIDE, draw_face
from voxelsea.world.base.errors import GameError

_COPIED_SECONDS = 2
_NEXT_ROLE = {  # each click takes effect, so the way to visitor must not pass through builder
    Role.PLAYER: Role.VISITOR,
    Role.VISITOR: Role.BUILDER,
    Role.BUILDER: Role.PLAYER,
    Role.OWNER: Role.PLAYER,
}
_ROLE_HELP = "A visitor only looks, and a builder has the editing commands"


def open_to_friends(scene: GameScene) -> None:
    """Starts hosting, unless the world is open already, and shows the invite."""
    app = scene.app
    try:
        known = KnownServers.load()
        if not scene.session.is_shared:
            _start_hosting(scene)
    except (GameError, OSError) as error:
        app.open(notice(app, "The world is not open to friends", error))
    else:
        app.open(FriendsMenu(scene, known))


def _start_hosting(scene: GameScene) -> None:
    from voxelsea.game.net.server.host import Host  # `cryptography` is slow to load, and large

    endpoint = Endpoint.of(scene.app.settings)
    try:
        Host(scene.session.simulation, endpoint)
    except GameError:  # another world may have the usual port, and the invite names the new one
        Host(scene.session.simulation, endpoint._replace(port=0))


class FriendsMenu(Menu):
    """Shows the invite to copy, and lets the host name themselves and manage their guests."""

    covers_messages = True

    def __init__(self, scene: GameScene, known: KnownServers) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._session = scene.session
        self._known = known
        self._copied: tuple[str, float] = ("", 0)  # which invite, and when
        player = self._session.player
        name = known.name if player.shown_name == OWNER else player.shown_name
        self._profile = Profile(self.app, name)
        self._take_name()

    def frame(self, seconds: float) -> None:
        if self._session.is_shared:
            super().frame(seconds)
        else:
            self.app.back()

    def release_all(self) -> None:
        super().release_all()
        self._take_name()

    def arrange(self) -> list[Widget]:
        sheet = self.sheet(380, 290)
        x, y, width, _ = sheet
        hosting = self._session.sim.hosting
        invite = hosting.invite if hosting else ""
        is_copied = self._copied[0] == invite and time.monotonic() < self._copied[1]
        copy, renew, close = across((x, y + 62, width, ROW), 3)
        guests_top = y + 86 + ROW + 2 * GAP
        footer = self.footer(sheet)
        widgets: list[Widget] = [
            self.heading("Open to friends", sheet),
            Drawing((x, y + 28, width, 30), partial(self._draw_invite, invite)),
            Button(
                copy,
                "Copied!" if is_copied else "Copy the invite",
                partial(self._copy, invite),
                help="Send it to your friends. They paste it into Join, on their title screen",
            ),
            Button(renew, "New invite", self._renew, help="The old one will let nobody in"),
            Button(
                close, "Close to friends", self._close, lit_face=DANGER, help="All guests leave"
            ),
            *self._profile.widgets((x, y + 86, width, ROW), self._take_name),
            *self._guest_rows((x, guests_top, width, footer[1] - guests_top - LINE_HEIGHT - GAP)),
            Button(across(footer, 3)[1], "Done", self.app.back),
        ]
        return [*widgets, self.help_line(sheet, widgets)]

    def _draw_invite(self, invite: str, rect: Rect) -> None:
        address, slash, code = invite.rpartition("/")
        self.canvas.rect(rect, SHEET)
        self.canvas.frame(rect, EDGE)
        self.canvas.centred(address + slash, rect[1] + 3, ACCENT)
        self.canvas.centred(code, rect[1] + 3 + LINE_HEIGHT, ACCENT)

    def _guest_rows(self, area: Rect) -> list[Widget]:
        guests = [
            own for own in self._session.sim.players.values() if own is not self._session.player
        ]
        if not guests:
            x, y, width, height = area
            middle = (x, y + (height - LINE_HEIGHT) // 2, width, LINE_HEIGHT)
            return [
                Label(middle, "Nobody has joined yet. The world goes on while it is open", MUTED)
            ]
        return self.scroller.arrange(area, ROW + GAP, [self._row(own, area) for own in guests])

    def _row(self, guest: Player, rect: Rect) -> list[Widget]:
        x, y, width, _ = rect
        role = self._session.sim.roles[guest.name]
        name, role_rect, rest = across((x, y, width, ROW), 3)
        kick, ban = across(rest, 2)
        skin = skin_of(guest.skin, guest.shown_name)
        run = self._scene.run
        target = f'"{guest.name}"'
        promote = partial(run, f"role {target} {_NEXT_ROLE[role]}")
        return [
            Drawing(name, lambda at: draw_face(self.canvas, skin, at[0], at[1], ROW / FACE_SIDE)),
            Label((x + PORTRAIT, y + 4, name[2] - PORTRAIT, 0), guest.shown_name, centred=False),
            Button(role_rect, "Role", promote, sentence(role), help=_ROLE_HELP),
            Button(kick, "Kick", partial(run, f"kick {target}"), help="They can join again"),
            Button(ban, "Ban", partial(self._ban, guest), lit_face=DANGER, help="They cannot"),
        ]

    def _copy(self, invite: str) -> None:
        self.app.window.set_clipboard_text(invite)
        self._copied = invite, time.monotonic() + _COPIED_SECONDS

    def _renew(self) -> None:
        text = "Those who are here stay. To come back, everyone will need the new invite."
        if hosting := self._session.sim.hosting:
            self.app.open(
                Dialog(self.app, "Replace the invite?", text, "Replace", hosting.renew_invite)
            )

    def _ban(self, guest: Player) -> None:
        text = "To lift the ban, use the command pardon. To take back what they did, rollback."
        ban = partial(self._scene.run, f'ban "{guest.name}"')
        self.app.open(Dialog(self.app, f"Ban {guest.shown_name}?", text, "Ban", ban))

    def _close(self) -> None:
        stop = partial(self._scene.run, "stop")
        if guests := len(self._session.sim.remote_names):
            text = f"That sends {count_of(guests, 'guest')} away. What they have is saved."
            self.app.open(Dialog(self.app, "Close the world to friends?", text, "Close", stop))
        else:
            stop()

    def _take_name(self) -> None:
        name = self._profile.name
        player = self._session.player
        if name and name != player.shown_name and player.name == OWNER:
            try:
                self._session.ask(Rename(name))
            except GameError as error:
                self.app.warn(error)
            else:
                self._known.name = name
                self._known.save()
