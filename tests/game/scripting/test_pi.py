"""The real `mcpi` package. Its coordinates are relative to the spawn, which is at 0 64 0."""

import inspect
import itertools
import math
import random

import pytest
from mcpi import block, entity
from mcpi import minecraft as package
from mcpi.connection import RequestError
from mcpi.minecraft import Minecraft
from mcpi.vec3 import Vec3

from tests.game.support import look_at
from voxelsea.game.protocol.events import Chatted

BLOCKS = {name: own for name, own in vars(block).items() if isinstance(own, block.Block)}
CLASSES = [
    own for own in vars(package).values() if getattr(own, "__module__", "") == package.__name__
]
CALLS = {
    f"{own.__name__}.{name}"
    for own in filter(inspect.isclass, CLASSES)
    for name in vars(own)
    if not name.startswith("_")
}


@pytest.fixture
def mc(scripted, capsys):
    game = Minecraft.create("localhost", scripted.number)
    yield game
    game.conn.socket.close()
    assert "Drained" not in capsys.readouterr().err  # no setter was answered


def done(mc):
    """Returns once the game has carried out all that was sent."""
    mc.getBlock(0, 0, 0)


def check_blocks(mc, scripted):
    mc.setBlock(1, 2, 3, block.WOOL.id, 14)
    mc.setBlock(Vec3(-1.5, 2, 3), block.GOLD_BLOCK)
    assert mc.getBlock(1, 2, 3) == 35
    assert tuple(mc.getBlockWithData(1, 2, 3)) == (35, 14)
    assert (scripted.block(1, 66, 3), scripted.block(-2, 66, 3)) == ("red_wool", "gold_block")
    assert (mc.getHeight(1, 3), mc.getHeight(900, 900)) == (2, -1)

    mc.setBlocks(12, 11, 13, 10, 10, 10, block.STONE.id)
    mc.setBlock(10, 10, 11, block.DIRT.id)
    mc.setBlock(11, 10, 10, block.GLASS.id)
    mc.setBlock(10, 11, 10, block.BRICK_BLOCK.id)
    assert list(mc.getBlocks(10, 10, 10, 12, 11, 13)) == [1, 3, 1, 1, 20, *[1] * 7, 45, *[1] * 11]

    mc.setSign(4, 0, 4, block.SIGN_STANDING.id, 8, "Hello,", "wörld")
    done(mc)
    assert scripted("block 4 64 4")["text"] == ["Hello;", "wörld", "", ""]


def check_checkpoints_and_chat(mc, scripted):
    mc.setBlock(20, 0, 0, block.CLAY.id)
    mc.saveCheckpoint()
    for _ in range(2):
        mc.setBlocks(20, -1, 0, 21, 3, 0, block.GLASS.id)
        done(mc)
        scripted("setblock 25 64 0 bricks")
        mc.restoreCheckpoint()
        assert list(mc.getBlocks(20, 0, 0, 25, 0, 0)) == [82, 0, 0, 0, 0, 0]
    mc.postToChat("Hello, (big) world")
    done(mc)
    assert scripted("chat")["messages"][-1]["text"] == "Hello, (big) world"


def check_player(mc, scripted):
    (me,) = mc.getPlayerEntityIds()
    assert (mc.getPlayerEntityId("player"), mc.entity.getName(me)) == (me, "Player")
    for own, target in ((mc.player, ()), (mc.entity, (me,))):
        own.setPos(*target, 1.25, 2, -3.5)
        assert (own.getPos(*target), own.getTilePos(*target)) == (
            Vec3(1.25, 2, -3.5),
            Vec3(1, 2, -4),
        )
        own.setTilePos(*target, 0, 0, 0)
        own.setRotation(*target, 270)
        own.setPitch(*target, 30)
        assert (own.getRotation(*target), own.getPitch(*target)) == (270, 30)
        assert tuple(own.getDirection(*target)) == pytest.approx((math.sqrt(0.75), -0.5, 0))
        own.setDirection(*target, 0, 0, 2)
        done(mc)
        status = scripted("status")
        assert (status["position"], status["yaw"], status["pitch"]) == ([0.5, 64, 0.5], 0, 0)


def check_entities(mc, scripted):
    (me,) = mc.getPlayerEntityIds()
    types = mc.getEntityTypes()
    scripted("difficulty easy")
    assert {own.name for own in types} > {"PIG", "CREEPER"}
    for own in types:
        assert own.id == getattr(entity, own.name).id
        assert mc.removeEntity(mc.spawnEntity(40, 0, 0, own)) == 1
    pig = mc.spawnEntity(3.5, 0, 0.5, entity.PIG)
    cow = mc.spawnEntity(20.5, 0, 0.5, entity.COW.id)
    assert mc.entity.getName(pig) == "Pig"
    assert mc.getEntities(entity.COW.id) == [[cow, 92, "COW", 20.5, 0, 0.5]]
    assert [own[0] for own in mc.player.getEntities()] == [pig]
    assert [own[0] for own in mc.entity.getEntities(pig, 30)] == [cow]
    mc.entity.setTilePos(cow, 5, 0, 5)
    assert mc.entity.getPos(cow) == Vec3(5.5, 0, 5.5)
    assert mc.player.removeEntities(10, entity.SHEEP.id) == 0
    assert (mc.entity.removeEntities(me, 4), mc.removeEntities(), mc.getEntities()) == (1, 1, [])


def check_events(mc, scripted):
    (me,) = mc.getPlayerEntityIds()

    def play():
        done(mc)
        scripted("setblock 0 65 3 stone", "give stick", "tp 0.5 64 0.5 0 0", "hold use 1", "tick 5")
        scripted("give iron_sword", "hold use 1", "say a|b, c", "give bow", "hold use 25", "tick 9")

    for own, target in ((mc.events, ()), (mc.player, ()), (mc.entity, (me,))):
        play()
        (hit,) = own.pollBlockHits(*target)
        (post,) = own.pollChatPosts(*target)
        (shot,) = own.pollProjectileHits(*target)
        assert (hit.pos, hit.face, hit.entityId) == (Vec3(0, 1, 3), 2, me)
        assert (post.entityId, post.message) == (me, "a/b, c")
        assert (shot.pos, shot.originName, shot.targetName) == (Vec3(0, 1, 3), "Player", "")
        assert own.pollBlockHits(*target) == []
    for clear in (mc.events.clearAll, mc.player.clearEvents, lambda: mc.entity.clearEvents(me)):
        play()
        clear()
        assert mc.events.pollBlockHits() + mc.events.pollChatPosts() == []


def check_camera_and_settings(mc, scripted):
    (me,) = mc.getPlayerEntityIds()

    def overrides():
        done(mc)
        return scripted.game.session.sender.view_overrides

    mc.camera.setFollow()
    assert overrides().camera == me
    mc.camera.setFixed()
    assert overrides().camera == (0.5, 73, 0.5)
    mc.camera.setPos(5, 20, 5)
    assert overrides().camera == (5, 84, 5)
    mc.camera.setNormal(me)
    mc.player.setting("autojump", True)
    mc.setting("nametags_visible", False)
    assert (overrides().camera, overrides().auto_jump, overrides().shows_name_tags) == (
        None,
        True,
        False,
    )
    for is_immutable, left in ((True, "stone"), (False, "air")):
        mc.setting("world_immutable", is_immutable)
        done(mc)
        scripted("give stick", "tick 9", "hold attack 1")
        assert scripted.block(0, 65, 3) == left


def test_every_call_of_the_package(mc, scripted, monkeypatch):
    made = set()

    def noting(name, method):
        return lambda *args: made.add(name) or method(*args)

    for name in CALLS - {"Minecraft.create"}:
        owner, method = name.split(".")
        owner = getattr(package, owner)
        monkeypatch.setattr(owner, method, noting(name, getattr(owner, method)))
    check_blocks(mc, scripted)
    check_checkpoints_and_chat(mc, scripted)
    check_player(mc, scripted)
    check_entities(mc, scripted)
    check_events(mc, scripted)
    check_camera_and_settings(mc, scripted)
    assert CALLS - made == {"Minecraft.create"}
    assert len(made) == 60
    assert not scripted.game.world.warnings


def test_every_block_id_comes_back_as_it_was_set(mc):
    same_as = {8: 9, 10: 11}  # water and lava that are not flowing
    for name, own in BLOCKS.items():
        mc.setBlock(3, 0, 3, own.id)
        assert mc.getBlock(3, 0, 3) == same_as.get(own.id, own.id), name
    assert len({own.id for own in BLOCKS.values()}) > 100


@pytest.mark.parametrize(
    ("number", "values"),
    [
        (35, range(16)),
        (95, range(16)),
        (5, range(6)),
        (17, range(12)),
        (53, range(8)),
        (65, (2, 5)),
    ],
)
def test_data_values_come_back(mc, number, values):
    for data in values:
        mc.setBlock(3, 0, 3, number, data)
        assert tuple(mc.getBlockWithData(3, 0, 3)) == (number, data)


def test_every_block_of_the_game_has_some_id(mc, scripted):
    names = sorted(scripted.game.grid.blocks.defaults)
    for x, name in enumerate(names):
        mc.conn.send(b"world.setBlock", x % 32, 5, x // 32 * 3, name)
    ids = list(mc.getBlocks(0, 5, 0, 31, 5, 3 * len(names) // 32))
    assert sum(map(bool, ids)) == len(names) - 1
    assert not scripted.game.world.warnings


def test_it_takes_our_names(mc, scripted):
    mc.conn.send(b"world.setBlock", 1, 0, 1, "oak_stairs[facing=east,half=top]")
    mc.conn.send(b"world.setBlocks", 2, 0, 1, 3, 0, 1, "SEA_LANTERN")
    assert tuple(mc.getBlockWithData(1, 0, 1)) == (53, 4)
    assert scripted.block(3, 64, 1) == "sea_lantern"


def test_a_door_is_set_in_two_halves_as_the_books_do(mc, scripted):
    mc.setBlock(2, 0, 2, 64, 1)
    mc.setBlock(2, 1, 2, 64, 9)
    done(mc)
    scripted("tick 3")
    lower, upper = (scripted(f"block 2 {y} 2")["state"] for y in (64, 65))
    assert (lower["facing"], lower["hinge"]) == ("south", "right")
    assert upper == lower | {"half": "upper"}
    assert [mc.getBlockWithData(2, y, 2).data for y in (0, 1)] == [1, 9]


def test_a_scattered_burst_loads_a_part_at_a_time(mc, scripted, monkeypatch):
    streamer = scripted.game.world.streamer
    claim = streamer.claim
    sizes = []
    monkeypatch.setattr(streamer, "claim", lambda keys: sizes.append(len(keys)) or claim(keys))
    with scripted.lock:
        for number in range(100):
            mc.setBlock(8 + 64 * number, 5, 8, block.GOLD_BLOCK.id)
    assert [mc.getBlock(8 + 64 * number, 5, 8) for number in (1, 70, 99)] == [41] * 3
    assert max(sizes) <= 64 * 9


def test_tnt_with_the_data_value_1_is_lit_by_a_blow(mc, scripted):
    mc.setBlock(0, 1, 3, block.TNT.id, 1)
    mc.setBlock(3, 1, 0, block.TNT.id)
    done(mc)
    for point, lit in (((3.5, 65.5, 0.5), 0), ((0.5, 65.5, 3.5), 1)):
        look_at(scripted.game, point)
        assert scripted("tick 6", "hold attack 1")["entities"]["tnt"] == lit


def test_what_is_outside_the_world_is_air_and_is_left_out(mc, scripted):
    mc.setBlock(0, 500, 0, 1)
    mc.setBlocks(5, -100, 5, 5, 300, 5, 20)
    assert list(mc.getBlocks(5, 190, 5, 5, 193, 5)) == [20, 20, 0, 0]
    assert (mc.getBlock(0, 500, 0), mc.getBlock(5, -64, 5)) == (0, 20)
    assert not scripted.game.world.warnings


def test_a_failed_getter_answers_fail_and_a_failed_setter_tells_the_player(mc, scripted):
    for getter in (lambda: mc.getPlayerEntityId("nobody"), lambda: mc.entity.getPos(77)):
        with pytest.raises(RequestError):
            getter()
    for _ in range(50):
        mc.setBlock(0, 5, 0, 999)
    mc.player.setPos(float("nan"), 0, 0)
    assert mc.player.getTilePos() == Vec3(0, 0, 0)
    warnings = list(scripted.game.world.warnings)
    assert len(warnings) == 4
    assert "no block with the id 999" in warnings[2]


def test_a_burst_is_finished_after_its_script_has_gone_and_is_one_undo(scripted):
    game = Minecraft.create("127.0.0.1", scripted.number)
    done(game)
    with scripted.lock:  # so that none of it is read before the connection closes
        for x in range(5000):
            game.setBlock(x % 100, 10, x // 100, 1 if x % 100 else 20)
        game.setBlock(0, 10, 0, 0)
        game.conn.socket.close()
    scripted.wait_for_scripts(0)
    assert scripted("count 0 74 0 99 74 49")["counts"] == {"stone": 4950, "glass": 49, "air": 1}
    assert scripted("undo")["changed"] >= 4999


def test_a_burst_sets_what_its_lines_would_one_by_one(mc, scripted):
    rng = random.Random(1)
    kinds = [[(1,), (20,), (0,)], [(35, 3), (35, 99), (17, 4)], [(46, 1), (999, 0), (5, 2)]]
    lines = [
        (rng.randrange(-4, 0), rng.choice((2, 3) if batch < 8 else (2, 300)), 5, *rng.choice(own))
        for batch, own in enumerate(rng.choices(kinds, k=12))
        for _ in range(20)
    ]
    for batch in range(0, len(lines), 20):
        with scripted.lock:
            for x, y, z, *kind in lines[batch : batch + 20]:
                mc.setBlock(x, y, z, *kind)
        for x, y, z, *kind in lines[batch : batch + 20]:
            mc.setBlock(x, y, z + 2, *kind)
            done(mc)
        for x, y in itertools.product(range(-4, 0), (2, 3)):
            assert mc.getBlockWithData(x, y, 5) == mc.getBlockWithData(x, y, 7)
    assert any(mc.getBlocks(-4, 2, 5, -1, 3, 5))


def test_chat_in_code_page_437_reads_the_same(mc, scripted):
    mc.conn.socket.sendall("chat.post(Grüße)\r\n".encode("cp437"))
    mc.postToChat("Grüße")
    done(mc)
    with scripted.lock:
        scripted.game.session.poll()
    heard = [event.text for event in scripted.game.session.inbox if isinstance(event, Chatted)]
    assert heard == ["Grüße"] * 2
