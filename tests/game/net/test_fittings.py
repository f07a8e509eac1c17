"""Signs, double chests and switches work for guests."""

from tests.game.net.support import block, pressing
from voxelsea.game.blocks.sign import write_sign
from voxelsea.game.items.stacks import Stack, tally
from voxelsea.game.protocol.events import Refused
from voxelsea.game.protocol.requests import ShiftClickSlot, SlotRef, WriteSign
from voxelsea.world.grid.journal import NO_CAUSE

CELL = (0, 64, 2)
AT_THE_CELL = "0.5 64 0.5 0 35"


def signs(guest):
    return {cell: entity.data.lines[0] for cell, entity in guest.signs if entity.data.lines[0]}


def use(party, guest):
    party.tick(1, {guest: pressing("use")})
    party.settle()


def test_a_guest_writes_a_sign_and_whoever_is_near_reads_it(party):
    ann, far = party.join("Ann", at=AT_THE_CELL), party.join("Bo", at="200 64 0")
    party.run("give Ann oak_sign")
    party.settle()
    use(party, ann)
    assert ann.opened == CELL
    ann.send(WriteSign(CELL, ["Hello"]))
    party.settle()
    assert (signs(ann), signs(far)) == ({CELL: "Hello"}, {})
    party.run("tp Bo 5 64 5", "tp Ann 200 64 0")
    party.settle()
    assert (signs(ann), signs(far)) == ({}, {CELL: "Hello"})
    party.run("setblock 0 64 2 air")
    party.settle()
    assert signs(far) == {}


def test_many_signs_all_arrive_and_a_visitor_changes_none(party):
    guest = party.join("Ann", role="visitor", at=AT_THE_CELL)
    party.run("fill 0 64 2 15 64 21 oak_sign")
    cells = [(x, 64, z) for x in range(16) for z in range(2, 22)]
    for cell in cells:
        write_sign(party.sim, cell, [str(cell)], NO_CAUSE)
    guest.send(WriteSign(CELL, ["Mine"]))
    party.tick(3)
    party.settle()
    assert signs(guest) == {cell: str(cell) for cell in cells}
    assert any(isinstance(event, Refused) for event in guest.inbox)


def test_a_guest_takes_from_the_far_half_of_a_double_chest(survival):
    survival.run("setblock 0 64 2 chest[type=left]", "setblock 1 64 2 chest[type=right]")
    guest = survival.join("Ann", at=AT_THE_CELL)
    survival.sim.block_hooks.block_entity(CELL).stacks[3] = Stack("diamond", 7)
    use(survival, guest)
    assert guest.grid.block_entities.get(CELL).data.stacks[3] == Stack("diamond", 7)
    guest.send(ShiftClickSlot(SlotRef(27 + 3, CELL), CELL))
    for _ in range(2):  # as predicted, and as the server has it
        assert tally(guest.inventory.stacks)["diamond"] == 7
        assert not any(guest.grid.block_entities.get(CELL).data.stacks)
        survival.settle()


def test_a_guests_lever_lights_a_lamp_for_all(party):
    party.run("setblock 0 64 2 lever[face=floor]", "setblock 1 64 2 redstone_lamp")
    guests = party.join("Ann", at=AT_THE_CELL), party.join("Bo", at="5 64 5")
    use(party, guests[0])
    for guest in guests:
        assert guest.grid.blocks[guest.grid.state((1, 64, 2))].properties["lit"] == "true"


def test_a_visitor_on_a_plate_lights_no_tnt(party):
    party.run("setblock 0 64 2 oak_pressure_plate", "setblock 1 64 2 tnt")
    guest = party.join("Ann", role="visitor", at="0.5 64 2.5")
    party.tick(3)
    party.settle()
    assert guest.grid.blocks[guest.grid.state(CELL)].properties["powered"] == "true"
    assert block(guest, 1, 64, 2) == "tnt"
