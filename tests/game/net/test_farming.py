"""A guest's farming and fires."""

import pytest

from tests.game.net.support import block, differences, pressing


@pytest.mark.sampled
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_guest_tills_sows_and_lights_at_once_and_sees_the_crop_grow(open_party, style):
    party = open_party(mode="survival", style=style)
    ann = party.join("Ann", at="0.5 64 0.5 0 39")

    def use(item):
        party.settle()
        party.run(f"give Ann {item}")
        ann.run(f"equip {item}")
        party.settle()
        ann.tick(pressing("use"))

    use("iron_hoe")
    assert block(ann, 0, 63, 2) == "farmland"
    use("wheat_seeds")
    assert block(ann, 0, 64, 2) == "wheat"
    use("bone_meal")
    party.settle()
    assert int(ann.grid.blocks[ann.grid.state((0, 64, 2))].properties["age"]) >= 2
    party.run("tp Ann 4.5 64 0.5 0 39")
    use("flint_and_steel")
    assert block(ann, 4, 64, 2) == "fire"
    party.settle()
    assert not differences(party.sim.grid, ann.grid)
    assert ann.run("inventory").data["items"].keys() == {"iron_hoe", "flint_and_steel"}
