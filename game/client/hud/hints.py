"""The keys that a new player needs, in the first moments of a new world or a ride, and a tool's."""

from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import ACCENT, PANEL
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.items.names import WAND
from voxelsea.game.settings.keys import key_label
from voxelsea.game.settings.settings import Settings
from voxelsea.render.ui.canvas import WHITE, Canvas
from voxelsea.render.ui.font import LINE_HEIGHT, text_width

_SECONDS, _BOAT_SECONDS = 40, 8
_HINTS = {
    "forward left back right": "Walk",
    "jump": "Jump",
    "jump jump": "Fly",
    "attack": "Break",
    "use": "Place",
    "palette": "Blocks",
    "build": "Build",
    "map": "Map",
    "pause": "Menu",
}
_SURVIVAL_HINTS = {
    "attack": "Hit, or hold to break",
    "use": "Place, use or eat",
    "palette": "Items and crafting",
}
_SHARED_HINTS = {"console": "Chat", "players": "Who is here"}
_BRUSH_HINTS = {"attack": "Remove", "use": "Add"}
_PASSENGER_HINTS = {"sneak": "Leave the boat"}
_ROWER_HINTS = {"forward back": "Row", "left right": "Turn"} | _PASSENGER_HINTS
_WAND_HINTS = {"attack": "First corner", "use": "Second corner", "build": "Build"}
_PASTE_HINTS = {"use": "Paste", "turn": "Turn", "sneak turn": "Mirror", "attack": "Cancel"}
_NUDGE_ROWS = [("Arrows", "Nudge"), ("Page Up, Down", "Raise, lower")]
_SPECTATOR_HINTS = {
    "forward left back right": "Fly",
    "jump": "Up",
    "sneak": "Down",
    "map": "Map",
    "pause": "Menu",
}


def draw_hints(canvas: Canvas, session: Session, settings: Settings) -> None:
    has_hands = not session.player.is_spectator
    has_tool = has_hands and (session.editor.pasting or session.inventory.held == WAND)
    has_brush = has_hands and session.interaction.brush.in_hand and not has_tool
    if has_tool:
        opacity = 1.0
    elif settings.hints and session.player.ride:
        opacity = round(min(_BOAT_SECONDS - session.boats.ticks_aboard / TICKS_PER_SECOND, 1), 1)
    elif settings.hints:
        seconds = (session.clock.tick - session.first_tick) / TICKS_PER_SECOND
        opacity = round(min(_SECONDS - seconds, 1), 1)
    else:
        return
    if opacity <= 0:
        return
    rows = [
        (" ".join(key_label(settings.key_for(action)) for action in actions.split()), meaning)
        for actions, meaning in _hints_for(session).items()
        if meaning not in ("Fly", "Build") or session.player.creative
    ]
    if session.is_shared and not has_tool:
        rows += [(key_label(settings.key_for(key)), text) for key, text in _SHARED_HINTS.items()]
    if session.editor.pasting:
        rows += _NUDGE_ROWS
    if session.editor.pinned_at:
        rows.append((key_label(settings.key_pick), "Follow the aim"))
    if has_brush:
        rows.append(("Wheel", "Size"))
    keys, meanings = (max(map(text_width, column)) for column in zip(*rows, strict=True))
    left = canvas.width - keys - meanings - 22
    canvas.rect(
        (left, 24, keys + meanings + 18, len(rows) * LINE_HEIGHT + 6),
        (*PANEL[:3], PANEL[3] * opacity),
    )
    for number, (names, meaning) in enumerate(rows):
        y = 27 + number * LINE_HEIGHT
        canvas.text(names, left + 5 + keys - text_width(names), y, (*ACCENT[:3], opacity))
        canvas.text(meaning, left + 13 + keys, y, (*WHITE[:3], opacity))


def _hints_for(session: Session) -> dict[str, str]:
    """What some actions do, with the tool that is in use."""
    if session.player.is_spectator:
        return _SPECTATOR_HINTS
    if session.editor.pasting:
        return _PASTE_HINTS
    if session.inventory.held == WAND:
        return _WAND_HINTS
    if ride := session.player.ride:
        return _PASSENGER_HINTS if ride.seat else _ROWER_HINTS
    brush = session.interaction.brush
    if brush.in_hand and brush.adds_and_removes:
        return _HINTS | _BRUSH_HINTS
    if brush.in_hand:
        return _HINTS | dict.fromkeys(_BRUSH_HINTS, brush.kind.capitalize())
    return _HINTS if session.player.creative else _HINTS | _SURVIVAL_HINTS
