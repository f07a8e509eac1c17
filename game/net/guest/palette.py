"""Turns the server's numbers for block states and items into a guest's own."""

import msgspec
import numpy as np

from voxelsea.game.net.wire.messages import PaletteEntries
from voxelsea.game.protocol import events
from voxelsea.game.protocol.events import Event
from voxelsea.world.base.arrays import I32x1, U16x1
from voxelsea.world.content.registry import Content


class Translation:
    """For each of the server's numbers, the guest's. They differ for what either met late."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self.states: U16x1 = np.zeros(0, np.uint16)
        self.items: U16x1 = np.zeros(0, np.uint16)
        self.data: I32x1 = np.zeros(0, np.int32)

    def extend(self, palette: PaletteEntries) -> None:
        states = np.fromiter(map(self._content.blocks.adopt, palette.states), np.uint16)
        items = np.fromiter(map(self._content.items.number_of, palette.items), np.uint16)
        data = np.fromiter(map(self._content.items.data.number_of, palette.data), np.int32)
        self.data = np.append(self.data, data)
        self.states = np.append(self.states, states)
        self.items = np.append(self.items, items)

    def event(self, event: Event) -> Event:
        match event:
            case events.BlockPlaced() | events.BlockBroken() | events.BlockStruck():
                return msgspec.structs.replace(event, state=int(self.states[event.state]))
            case events.BlocksRemoved():
                return msgspec.structs.replace(event, states=self.states[event.states].tolist())
        return event
