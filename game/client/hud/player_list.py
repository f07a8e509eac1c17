"""The list of who is here, which shows while a key is held."""

import math

from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import ACCENT, EDGE, GOLD, MUTED, SHEET
from voxelsea.game.client.view.player_models import shown_skin
from voxelsea.game.core.player import Player
from voxelsea.game.protocol.roles import Role
from voxelsea.render.ui.canvas import WHITE, Canvas, Rect
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width
from voxelsea.render.ui.portraits import FACE_SIDE, draw_face

_TOP = 4
_PADDING = 4
_HEADING = LINE_HEIGHT + _PADDING
_ROW = LINE_HEIGHT
_NAME_LEFT = FACE_SIDE + 4
_ROLE_GAP = 8
_LEAST_WIDTH, _MOST_WIDTH = 130, 190  # of a column
_LEAST_NAME = 48
_STRIPE = (1, 1, 1, 0.07)


def draw_player_list(canvas: Canvas, session: Session) -> None:
    """Lists the players by role and then by name, in as many columns as it takes."""
    roles = session.sim.roles
    players = sorted(
        session.sim.players.values(),
        key=lambda player: (-roles[player.name], player.shown_name.casefold()),
    )
    most_rows = max(int(canvas.height - 2 * _TOP - _HEADING - _PADDING) // _ROW, 1)
    columns = math.ceil(len(players) / most_rows)
    rows = math.ceil(len(players) / columns)
    role_width = _ROLE_GAP + max(text_width(str(roles[player.name])) for player in players)
    wanted = _NAME_LEFT + max(text_width(player.shown_name) for player in players) + role_width
    room = int(canvas.width - 3 * _PADDING) // columns - _PADDING
    width = min(max(wanted + 2, _LEAST_WIDTH), _MOST_WIDTH, room)

    panel_width = columns * (width + _PADDING) + _PADDING
    left = int(canvas.width - panel_width) // 2
    panel = (left, _TOP, panel_width, _HEADING + rows * _ROW + _PADDING)
    canvas.rect(panel, SHEET)
    canvas.frame(panel, EDGE)
    heading = f"{len(players)} players here" if len(players) > 1 else "Only you are here"
    canvas.centred(heading, _TOP + 2, MUTED)
    for index, player in enumerate(players):
        column, row = divmod(index, rows)
        x = left + _PADDING + column * (width + _PADDING)
        rect = (x, _TOP + _HEADING + row * _ROW, width, _ROW)
        if row % 2 == 0:
            canvas.rect(rect, _STRIPE)
        _draw_row(canvas, session, player, rect)


def _draw_row(canvas: Canvas, session: Session, player: Player, rect: Rect) -> None:
    x, y, width, _ = rect
    role = session.sim.roles[player.name]
    label = str(role)
    if width - _NAME_LEFT - _ROLE_GAP - text_width("builder") < _LEAST_NAME:
        label = label[0].upper()  # the name matters more
    role_left = x + width - text_width(label) - 1
    name = shortened(player.shown_name, role_left - x - _NAME_LEFT - 3)
    draw_face(canvas, shown_skin(session, player), x + 1, y + 1)
    canvas.text(name, x + _NAME_LEFT, y, ACCENT if player is session.player else WHITE)
    canvas.text(label, role_left, y, GOLD if role == Role.OWNER else MUTED)
