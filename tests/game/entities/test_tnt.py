import numpy as np
import pytest

from tests.support import stitched
from tests.world.grid.test_light import slow_light
from voxelsea.game.client.view.particles import ParticleKind
from voxelsea.game.core.explosions import DEBRIS, MOST_DEBRIS, TNT
from voxelsea.game.entities.tnt import MOST_BLASTS
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import square
from voxelsea.world.physics.collision import overlap
from voxelsea.world.storage.snapshot import SaveSnapshot
from voxelsea.world.ticking import block_ticks

ASIDE = "tp 0.5 64 -20"


def entities(game, *commands):
    return game(*commands, "status")["entities"]


def test_the_fuse_burns_for_80_ticks(flat):
    assert flat(ASIDE, "setblock 0 64 0 tnt", "ignite 0 64 0") == {"changed": 1}
    assert (entities(flat, "tick 79")["tnt"], flat.block(0, 63, 0)) == (1, "grass_block")
    assert (entities(flat, "tick 1")["tnt"], flat.block(0, 63, 0)) == (0, "air")


def test_flint_and_steel_lights_tnt_itself_and_a_fire_beside_anything_else(flat):
    flat("setblock 0 65 3 oak_planks", "give flint_and_steel", "hold use 1")
    assert flat("count 0 65 0 0 65 3")["counts"] == {"air": 2, "fire": 1, "oak_planks": 1}
    assert entities(flat, "undo", "setblock 0 65 3 tnt", "hold use 1")["tnt"] == 1


def test_lava_lights_tnt(flat):
    flat(ASIDE, "setblock 0 64 0 tnt", "setblock 2 64 0 lava")
    assert [entities(flat, f"tick {ticks}")["tnt"] for ticks in (30, 1)] == [0, 1]
    assert entities(flat, "tick 80")["debris"] > 10  # though it lies in the lava by then


def test_a_blast_lights_tnt_with_short_fuses(flat):
    flat(ASIDE, "fill -2 64 -2 2 65 2 tnt", "explode 0 66 0")
    fuses = flat.entities(TNT).timer
    assert (len(fuses), fuses.min() >= 10, fuses.max() <= 29, len(set(fuses)) > 9) == (50, 1, 1, 1)


def test_buried_tnt_throws_pieces_that_come_to_rest_on_the_ground_and_fade(flat):
    flat(ASIDE, "fill -9 50 -9 9 63 9 dirt", "setblock 0 62 0 tnt", "ignite 0 62 0", "tick 80")
    assert flat.entities(DEBRIS).total >= 30
    last = {}
    for _ in range(300):
        flat("tick 1")
        pieces = flat.entities(DEBRIS)
        rows = zip(pieces.position, pieces.velocity, pieces.size, pieces.rotation, strict=True)
        last.update(zip(pieces.id, rows, strict=True))
    assert entities(flat)["debris"] == 0
    assert max(np.abs(position[::2]).max() for position, *_ in last.values()) > 8
    for position, velocity, size, rotation in last.values():
        assert not velocity.any()
        assert (position[1] - size / 2 + 0.5) % 1 == pytest.approx(0.5)
        assert np.sin(2 * rotation[1]) == pytest.approx(0, abs=1e-3)  # flat on one face


def test_no_entity_ever_enters_a_block(flat):
    flat(ASIDE, "fill -9 64 6 9 70 6 obsidian", "fill -9 68 -9 9 68 9 obsidian", "explode 0 63 0 6")
    for _ in range(12):
        flat("tick 4")
        for box in flat.grid.entities.all.boxes(slice(None, None, 5)).round(6):
            for x, y, z in np.floor([box[:3], box[3:]]).astype(int).tolist():
                inside = overlap(box, (x, y, z, x + 1, y + 1, z + 1))
                assert not inside or flat.grid.state((x, y, z)) == 0


def test_wood_floats_and_stone_sinks(flat):
    flat(ASIDE, "fill -30 55 -15 30 63 30 water", "fill -1 66 -1 1 66 1 oak_log")
    flat("fill -1 68 -1 1 68 1 sandstone", "explode 0 67 0 2", "tick 100")
    pieces = flat.entities(DEBRIS)
    heights = {
        name: pieces.position[pieces.state == flat.grid.blocks.parse(name), 1]
        for name in ("oak_log", "sandstone")
    }
    assert np.abs(heights["oak_log"] - 63.85).max() < 0.2
    assert heights["sandstone"].max() < 57


def test_debris_can_settle_as_blocks_and_none_is_lost(flat):
    box = "count -40 50 -40 40 80 40"
    flat.sim.rules.random_tick_speed = 0  # or the crater would turn green
    before = flat(ASIDE, "set debris_settles true", box)["counts"]
    assert flat("explode 0 63 0")["changed"] > 30
    assert entities(flat, "tick 200")["debris"] == 0
    assert flat(box)["counts"] == before


def test_settled_debris_makes_no_towers(flat):
    flat(ASIDE, "set debris_settles true", "explode 0 62 0", "tick 300")
    assert set(flat("count -20 66 -15 20 70 20")["counts"]) == {"air"}


def test_debris_that_settles_in_a_cavity_stays_in_it(flat):
    flat(ASIDE, "set debris_settles true", "fill -12 20 -12 12 63 12 dirt", "explode 0 30 0")
    assert flat("tick 200", "count -12 64 -12 12 70 12")["counts"] == {"air": 25 * 25 * 7}


def test_an_entity_in_the_air_follows_the_rule_and_a_current_carries_it(flat):
    flat(ASIDE, "setblock 0 200 0 tnt", "ignite 0 200 0")
    (position,) = flat.entities(TNT).position
    (velocity,) = flat.entities(TNT).velocity
    assert velocity[1] == 0.2
    for _ in range(40):
        velocity[1] -= 0.04
        position, velocity = position + velocity, velocity * 0.98
    flat("tick 40")
    assert flat.entities(TNT).position[0, 1] == pytest.approx(position[1], abs=1e-4)
    flat("setblock 30 64 0 water", "tick 40", "setblock 31 65 0 tnt", "ignite 31 65 0", "tick 79")
    assert flat.entities(TNT).position[0, 0] > 33


def test_spent_tnt_outside_the_simulated_area_waits_though_it_is_loaded(flat):
    flat(ASIDE, "fill 0 64 0 19 64 0 tnt", *(f"ignite {x} 64 0" for x in range(20)), "tick 80")
    assert entities(flat, "tp 190 70 0", "count -40 0 -40 60 0 40", "tick 20")["tnt"] == 16
    assert entities(flat, ASIDE, "tick 4")["tnt"] == 0


def test_a_blast_throws_the_player_unless_they_fly(flat):
    x, y, _ = flat("fill -9 63 -9 9 63 9 obsidian", "explode 3 64 0", "tick 3")["position"]
    assert (x < -0.3, y > 64) == (True, True)
    assert flat("tp 0.5 66 0.5", "fly on", "explode 3 66 0", "tick 3")["position"] == [0.5, 66, 0.5]


def test_a_cannon_fires_and_its_water_keeps_it_whole(flat):
    flat(ASIDE, "fill -1 64 -1 7 65 1 stone", "fill 0 64 0 5 64 0 air", "fill 0 65 0 7 65 0 air")
    flat("setblock 0 64 0 water")
    flat(
        "fill 1 65 0 4 65 0 tnt", "setblock 6 65 0 tnt", *(f"ignite {x} 65 0" for x in range(1, 5))
    )
    flat("tick 40", "ignite 6 65 0", "tick 75")
    assert flat.entities(TNT).position[0, 0] > 20
    assert flat("count -1 64 -1 7 64 1")["counts"] == {"stone": 21, "water": 6}


def test_tnt_power_is_a_setting(flat):
    flat(ASIDE, "set tnt_power 1", "setblock 0 64 0 tnt", "ignite 0 64 0")
    weak = entities(flat, "tick 80")["debris"]
    flat("tick 200", "set tnt_power 8", "setblock 30 64 0 tnt", "ignite 30 64 0")
    assert entities(flat, "tick 80")["debris"] > 10 * weak > 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("explode 0 63 0 21", "the power must be a number from 0 to 20"),
        ("explode 0 63 0 -1", "the power must be"),
        ("explode 0 63 0 nan", "not a number"),
        ("ignite 0 63 0", "is grass_block, not tnt"),
        ("give buket", "did you mean 'bucket'"),
    ],
)
def test_mistakes_change_nothing(flat, command, message):
    with pytest.raises(GameError, match=message):
        flat(command)
    assert flat.block(0, 63, 0) == "grass_block"


def test_bedrock_stands_and_no_flower_is_left_in_the_air(flat):
    flat(
        "fill -9 1 -9 9 3 9 air", "fill -9 64 -9 9 64 9 poppy", "explode 0 1 0 20", "explode 0 62 0"
    )
    assert flat("count -9 0 -9 9 0 9")["counts"] == {"bedrock": 361}
    assert (
        flat("count -9 64 -9 9 64 9")["counts"]["air"]
        >= flat("count -9 63 -9 9 63 9")["counts"]["air"]
    )
    for x in range(-9, 10):
        assert flat.block(x, 63, 0) != "air" or flat.block(x, 64, 0) == "air"


def test_the_sea_pours_into_a_crater_and_light_equals_a_full_relight(flat):
    flat(ASIDE, "fill -12 58 -12 12 63 12 sand", "fill 3 61 -12 12 63 12 water")
    flat("setblock -5 64 0 lava", "setblock 0 59 0 glowstone", "explode 1 63 0")
    span = range(-2, 2)
    for ticks in (0, 40, 300):
        flat(f"tick {ticks}", "count -32 0 -32 31 0 31")
        expected = slow_light(stitched(flat.grid.column_states, span, span)[48:80])
        light = stitched(lambda key: flat.grid.column_lights(key), span, span)[48:80]
        np.testing.assert_array_equal(light[:, 16:48, 16:48], expected[:, 16:48, 16:48])
    assert flat("count -3 58 -3 2 63 3")["counts"]["water"] > 20


@pytest.mark.slow
def test_a_thousand_at_once_are_paced_and_capped_and_end(flat):
    flat(ASIDE, "fill -5 64 -5 4 73 4 tnt", "fill -40 40 -40 40 63 40 dirt", "set tnt_power 5")
    flat(
        *(f"ignite {x} {y} {z}" for x in range(-5, 5) for y in range(64, 74) for z in range(-5, 5))
    )
    counts = [entities(flat, "tick 79")]
    while counts[-1]["tnt"]:
        counts.append(entities(flat, "tick 1"))
    assert counts[0]["tnt"] == 1000
    assert -np.diff([count["tnt"] for count in counts]).min() == MOST_BLASTS
    assert 2000 <= max(count["debris"] for count in counts) <= MOST_DEBRIS
    assert not any(entities(flat, "tick 600").values())


def test_the_cap_takes_the_oldest_debris_and_nothing_else(flat):
    flat(ASIDE, "setblock 50 200 0 tnt", "ignite 50 200 0", "setblock 52 200 0 sand", "tick 2")
    flat("fill -30 100 -30 30 130 30 oak_leaves", "explode 0 63 0", "explode 0 115 0 20")
    assert entities(flat) == {"debris": MOST_DEBRIS, "tnt": 1, "falling": 1, "fish": 0, "drops": 0}
    assert set(flat.entities(DEBRIS).state) == {flat.grid.blocks.parse("oak_leaves")}


@pytest.mark.slow
@pytest.mark.parametrize("ticks", [7, 50, 84, 101, 130])
def test_quitting_and_resuming_changes_nothing(open_game, monkeypatch, ticks):
    monkeypatch.setattr(block_ticks, "MOST_SCHEDULED_TICKS", 6)  # so that their order matters
    scene = [
        ASIDE,
        "fill -8 58 -8 8 63 8 sand",
        "fill 4 62 -8 12 63 8 water",
        "setblock -6 66 0 lava",
    ]
    scene += ["fill -1 64 0 1 65 1 tnt", "ignite 0 65 0", "fill 17 70 0 18 80 0 gravel"]
    scene += ["setblock -17 70 15 water", f"tick {ticks}"]

    def outcome(game):
        status = game(f"tick {170 - ticks}")
        columns = SaveSnapshot(game.grid, square((0, 0), 3)).values()
        return status, [(c.states.tobytes(), c.ticks.tolist()) for c in columns]

    options = {"preset": "flat", "debris_settles": True}
    with open_game("quits", **options) as game:
        game(*scene, "save")
    steady = open_game("steady", **options)
    steady(*scene)
    resumed = open_game("quits", **options)
    resumed("count 40 0 40 90 0 90")  # so that its columns get other rows
    assert outcome(resumed) == outcome(steady)
    for field in ("position", "velocity", "timer", "state", "rotation"):
        values = (getattr(game.grid.entities.all, field) for game in (resumed, steady))
        np.testing.assert_array_equal(*values)


def test_events_leave_particles_that_go_again(flat):
    def kinds(*commands):
        flat(*commands)
        return set(flat.session.effects.particles.array["kind"])

    assert kinds("tp 0.5 64 0.5 0 39", "hold attack 1") == {ParticleKind.CHIP}
    assert kinds("tick 30", "explode 0 80 0") == {
        ParticleKind.FIRE,
        ParticleKind.SMOKE,
        ParticleKind.SPARK,
    }
    assert kinds("tick 60", "fill 20 55 0 24 63 4 water") == set()
    assert kinds("tp 22 70 2", "tick 15") == {
        ParticleKind.DROP,
        ParticleKind.STEAM,
        ParticleKind.BUBBLE,
    }
