"""What a client can ask of the simulation. It changes the world in no other way."""

import msgspec

from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.forms import FormValue
from voxelsea.world.base.space import Cell, Point


class Request(msgspec.Struct, frozen=True, tag=True):
    """A message from a client to the simulation, which checks it before acting on it."""


class SlotRef(msgspec.Struct, frozen=True):
    """The address of a slot: in the player's own inventory, or in the container at a cell."""

    index: int
    container: Cell | None = None


class RunCommand(Request, frozen=True):
    """A request to run one line of the console. One sender's commands run in order."""

    line: str


class Act(Request, frozen=True):
    """A request that gives the player's input for the next tick."""

    actions: Actions


class Look(Request, frozen=True):
    """A request to turn the player's head, which takes effect at once."""

    yaw: float
    pitch: float


class SetView(Request, frozen=True):
    """A request to keep loaded as much of the world as the client shows."""

    distance: int  # in blocks
    angle: float  # from side to side, in degrees; what is within it loads first


class SetPreferences(Request, frozen=True):
    """A request to follow those of a client's settings that concern its own player."""

    skin: str = "auto"
    flight_speed: float = 1.0
    noclip: bool = False


class Rename(Request, frozen=True):
    """The owner's request to be known to others by a name. A guest's name is for good."""

    name: str


class SelectSlot(Request, frozen=True):
    """A request to hold what is in a slot of the hotbar."""

    index: int


class ResizeBrush(Request, frozen=True):
    """A request to make the sculpting brush some steps larger, or smaller."""

    steps: int


class CancelPaste(Request, frozen=True):
    """A request to stop placing the clipboard."""


class PinPaste(Request, frozen=True):
    """A request to hold the preview of a paste with its lowest corner in a cell: a nudge."""

    corner: Cell


class TakeFromPalette(Request, frozen=True):
    """A creative player's request for a new item. What was in its slot makes way."""

    item: str
    slot: int | None = None  # by default, the hand


class DiscardCarried(Request, frozen=True):
    """A creative player's request to delete the pointer's stack."""


class PickItem(Request, frozen=True):
    """A creative player's request to hold an item: one from the inventory, or else a new one."""

    item: str


class ClickSlot(Request, frozen=True):
    """A request to pick a stack up with the pointer, or to put it down."""

    slot: SlotRef
    splitting: bool = False  # it picks up half, or puts down one


class ShiftClickSlot(Request, frozen=True):
    """A request to send a stack across: into or out of the open container, or the hotbar."""

    slot: SlotRef
    container: Cell | None = None


class SpreadStack(Request, frozen=True):
    """A request to share the pointer's stack among the slots that it was dragged over."""

    slots: list[SlotRef]
    splitting: bool = False  # one to each


class GatherStack(Request, frozen=True):
    """A request to fill the pointer's stack from the inventory and the open container."""

    container: Cell | None = None


class SwapWithHotbar(Request, frozen=True):
    """A request to exchange a slot's stack with one in the hotbar."""

    slot: SlotRef
    index: int


class ThrowStack(Request, frozen=True):
    """A request to throw one item from a slot, or all of them."""

    slot: SlotRef
    whole: bool


class PutAwayCarried(Request, frozen=True):
    """A request to put the pointer's stack back in the inventory, as when a menu closes."""


class Craft(Request, frozen=True):
    """A request to follow the recipe for an item, up to so many times."""

    item: str
    times: int


class WriteSign(Request, frozen=True):
    """A request to replace the text of a sign that is within reach."""

    cell: Cell
    lines: list[str]


class AnswerForm(Request, frozen=True):
    """A player's answer to a form. With no button, they have closed it."""

    number: int
    button: str
    values: dict[str, FormValue]


class AddWaypoint(Request, frozen=True):
    """A request to name the place where the player is."""

    name: str


class RemoveWaypoint(Request, frozen=True):
    """A request to forget a named place."""

    name: str


class Travel(Request, frozen=True):
    """A creative player's request to go to a place on the map."""

    position: Point


class Upload(Request, frozen=True):
    """The next part of a schematic on a guest's disk, which an `Import` then uses."""

    data: bytes


class Import(Request, frozen=True):
    """A guest's `import`, of what they have uploaded. It is answered as a command is."""

    corner: Cell | None


class Export(Request, frozen=True):
    """A guest's `export`. It is answered as a command is, with the schematic as `file`."""

    low: Cell | None = None  # with no corners, it is of the clipboard
    high: Cell | None = None
