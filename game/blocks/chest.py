"""The chest."""

CHEST_SLOTS = 27


class ChestData(Container):
    """The contents of one chest."""

    stacks: Annotated[list[Stack], Meta(min_length=CHEST_SLOTS, max_length=CHEST_SLOTS)] = (
        msgspec.field(default_factory=lambda: [EMPTY] * CHEST_SLOTS)
    )


class Chest(BlockBehaviour):
    """A block that stores 27 stacks, and shows them when it is used."""

    block_entity = ChestData

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        return self.open_menu(player, cell, just_pressed=just_pressed)
