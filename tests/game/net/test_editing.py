"""A guest's editing: copies, schematics, undo and rollback."""

import numpy as np
import pytest

from tests.game.net.support import block
from tests.world.formats import files
from voxelsea.world.base.errors import GameError
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.grid.journal import NO_CAUSE


def test_a_guest_selects_copies_and_pastes_by_aim(party):
    ann = party.join("Ann", "builder", at="0.5 64 0.5 0 20")
    for line in ("fill 9 64 0 10 65 1 bricks", "select 9 64 0 10 65 1", "copy", "paste"):
        ann.run(line)
    assert (ann.editor.pasting, ann.editor.selection.low) == (True, (9, 64, 0))
    assert ann.editor.copied.states.tolist() == [[[ann.grid.blocks.parse("bricks")] * 2] * 2] * 2
    corner = ann.interaction.paste_corner(ann.player.eye, ann.player.look)
    ann.run("hold use 1")
    party.settle()
    assert (block(ann, *corner), ann.editor.pasting) == ("bricks", False)


def test_a_guest_exports_and_imports_with_its_own_disk(party, tmp_path):
    ann = party.join("Ann", "builder", at="0.5 64 0.5")
    ann.sender.local.files_folder = tmp_path / "ann"
    noise = np.random.default_rng(1).choice(["stone", "glass", "bricks", "dirt"], (30, 40, 40))
    states = {
        (x + 8, y + 70, z): party.sim.grid.blocks.parse(n) for (y, z, x), n in np.ndenumerate(noise)
    }
    with party.world.streamer.pinned([(x, z) for x in range(-1, 5) for z in range(-1, 5)]):
        set_blocks(party.sim.grid, states, NO_CAUSE)
    for line in ("setblock 1 64 0 chest", "give diamond 4", "store 1 64 0 diamond"):
        ann.run(line)
    path = tmp_path / "ann" / "schematics" / "hut.schem"
    assert ann.run("export 1 64 0 47 99 39 hut").data["path"] == str(path)
    assert path.stat().st_size > 32 << 10  # so it goes back in several parts
    with pytest.raises(GameError, match="it exists"):
        ann.run("export 1 64 0 1 64 0 hut")
    assert ann.run("import hut -100 64 0").data["size"] == [47, 36, 40]
    assert ann.run("count -93 70 0 -54 99 39").data == ann.run("count 8 70 0 47 99 39").data
    ann.run("tp -99 64 0")
    assert ann.run("take -100 64 0").data == {"items": {"diamond": 4}}


@pytest.mark.slow
def test_undo_and_rollback_spare_what_others_have_built_since(party):
    ann, mal = party.join("Ann", "builder", at="9 64 9"), party.join("Mal", "builder", at="9 64 9")
    ann.run("fill 0 64 0 4 64 0 bricks")
    mal.run("fill 0 64 0 3 64 0 air")
    ann.run("setblock 1 64 0 glass")
    ann.run("setblock 2 64 0 glass")
    mal.run("setblock 2 64 0 dirt")
    mal.run("setblock 0 66 -9 lava")
    mal.run("tick 70")

    def row():
        party.settle()
        return [block(ann, x, 64, 0) for x in range(5)]

    damaged = row()
    assert party.run("rollback Mal 0") == {"changed": 0}
    assert party.run("rollback Mal 10")["changed"] > 3
    assert row() == ["bricks", "glass", "glass", "bricks", "bricks"]
    assert "lava" not in ann.run("count -9 64 -18 9 66 0").data["counts"]
    party.run("undo")
    assert row() == damaged
    party.run("setblock 4 64 0 stone")
    for _ in range(3):
        ann.run("undo")
    assert row()[4] == "stone"


@pytest.mark.slow
def test_an_undo_spares_the_shape_that_another_has_sculpted_since(open_party):
    party = open_party(style="smooth")
    ann, mal = (party.join(name, "builder", at="-20 64 0") for name in ("Ann", "Mal"))
    mal.run("sculpt remove 2 63 2 1.5")
    ann.run("sculpt add 11 66 11 3 box stone")
    mal.run("undo")
    ann.run("sculpt add 43 66 11 3 box stone")  # the same box, in a column that Mal never touched
    grid = party.sim.grid
    assert len(grid.hermite[0, 0]) > 100
    assert np.array_equal(grid.hermite[0, 0], grid.hermite[2, 0])
    assert np.array_equal(grid.column_nearness((0, 0)), grid.column_nearness((2, 0)))
    mal.run("sculpt add 75 63 11 2 stone")
    ann.run("sculpt add 75 66 11 3 box stone")
    box = grid.column_nearness((4, 0))[67:72].copy()
    party.run("rollback Mal 1")
    assert np.array_equal(grid.column_nearness((4, 0))[67:72], box)


def test_a_redo_over_anothers_block_is_refused(party):
    ann = party.join("Ann", "builder")
    ann.run("setblock 5 64 5 bricks")
    ann.run("undo")
    party.run("setblock 5 64 5 glass")
    with pytest.raises(GameError, match="has built there since"):
        ann.run("redo")
    party.run("undo")
    assert ann.run("redo").data == {"changed": 1}


def test_one_who_is_no_longer_a_builder_cannot_finish_a_paste(party):
    ann = party.join("Ann", "builder", at="0.5 64 0.5 0 20")
    ann.run("copy 0 63 0 1 63 1")
    ann.run("paste")
    party.run("role Ann player")
    ann.run("hold use 2")
    assert not party.sim.grid.journal.transactions


def test_a_guest_imports_any_format_and_exports_its_clipboard(party, tmp_path):
    ann = party.join("Ann", "builder", at="0.5 64 0.5")
    ann.sender.local.files_folder = tmp_path
    (tmp_path / "schematics").mkdir()
    root = files.structure((3, 1, 1), {(0, 0, 0): "bricks", (2, 0, 0): "glass"})
    (tmp_path / "schematics" / "gate.nbt").write_bytes(files.nbt(root))
    for line in ("import gate", "rotate 90", "export clipboard turned", "import turned 5 63 5"):
        ann.run(line)
    party.settle()
    assert [block(ann, 5, 63, z) for z in (5, 6, 7)] == ["bricks", "grass_block", "glass"]
    (tmp_path / "level.dat").touch()
    with pytest.raises(GameError, match="Minecraft world"):
        ann.run(f'import "{tmp_path}"')
