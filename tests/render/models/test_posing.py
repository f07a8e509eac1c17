import numpy as np
import pytest

from tests.support import own_content
from voxelsea.render.models.box_model import BONE, NEXT_BONE, NEXT_SHARE
from voxelsea.render.models.declared import build_model, motions_of
from voxelsea.render.models.posing import POSE, pose_models
from voxelsea.render.models.rigs import build_rigs
from voxelsea.render.models.skeleton import Bone, Skeleton
from voxelsea.world.base.rng import roll
from voxelsea.world.content.models import ANIMATIONS

DECLARED = own_content().models.declared
WALKERS = [name for name, kind in own_content().creatures.items() if kind.speed]
SWIMMERS = [name for name, kind in own_content().creatures.items() if not kind.speed]


def at_rest(count=1, **weights):
    poses = np.zeros(count, POSE)
    poses["scale"] = 1
    for name, weight in ({"idle": 1} | weights).items():
        poses["weights"][:, ANIMATIONS.index(name)] = weight
    return poses


def bones_of(name, poses, seconds=0):
    """[pose, bone] matrices."""
    skeleton = build_model(name, DECLARED[name]).skeleton
    rigs = build_rigs([(DECLARED[name], skeleton)])
    bones = pose_models(rigs, np.zeros(len(poses), np.int64), poses, seconds).bones
    return bones.reshape(len(poses), -1, 4, 4)


def corners_of(name, poses):
    """[pose, vertex, axis], in blocks."""
    vertices = build_model(name, DECLARED[name]).vertices()
    points = np.column_stack((vertices[:, :3], np.ones(len(vertices))))
    first, second = (
        bones_of(name, poses)[:, vertices[:, at].astype(int)] for at in (BONE, NEXT_BONE)
    )
    matrices = first + vertices[:, NEXT_SHARE, None, None] * (second - first)
    return np.einsum("pvij,vj->pvi", matrices, points)[..., :3]


def slow_wave(motion, cycles, seed):
    if motion.wave == "twitch":
        length = min(0.4 * motion.rate, 1)
        start = np.floor(cycles) + roll(seed, int(cycles // 1), 0, 0) * (1 - length)
        return np.sin(np.pi * np.clip((cycles - start) / length, 0, 1)) ** 2
    return abs(np.sin(np.pi * cycles)) if motion.wave == "hop" else np.sin(2 * np.pi * cycles)


def slow_joint(pivot, angles, shift, scale):
    lone = Skeleton(1, Bone("only", (0, 0, 0)))
    matrix = lone.matrices(np.array([[angles]]), np.zeros((1, 1, 3)))[0, 0]
    matrix[:3, :3] *= scale
    matrix[:3, 3] = np.add(shift, pivot) - matrix[:3, :3] @ pivot
    return matrix


def slow_bones(name, pose, seconds):
    skeleton = build_model(name, DECLARED[name]).skeleton
    seed = int(pose["seed"])
    sums = {bone.name: np.zeros(7) for bone in skeleton.bones}
    for animation, m in motions_of(DECLARED[name]):
        clock = (
            pose["strides"]
            if animation in ("walk", "stroke")
            else seconds + 100 * roll(seed, 0, 0, 0)
        )
        wave = slow_wave(m, clock * m.rate + m.phase, seed) if m.rate else 1
        amounts = np.array((*np.radians((m.pitch, m.yaw, m.roll)), m.x, m.y, m.z, m.grow))
        sums[m.bone] += amounts * wave * pose["weights"][ANIMATIONS.index(animation)]
    sums.get("head", np.zeros(2))[:2] += pose["gaze"]
    size = pose["scale"] * skeleton.texel
    middle = np.array((0, pose["depth"] / size, 0))
    matrices = {"": slow_joint(middle, pose["angles"], -middle, size)}
    for bone in skeleton.bones:
        own = sums[bone.name]
        joint = slow_joint(bone.pivot, own[:3], own[3:6], 1 + own[6])
        matrices[bone.name] = matrices[bone.parent] @ joint
    return np.array([matrices[bone.name] for bone in skeleton.bones])


@pytest.mark.parametrize("name", DECLARED)
def test_the_kernel_agrees_with_a_slow_version(name):
    poses = np.random.default_rng(1).random(6 * POSE.itemsize // 8).view(POSE)
    poses["seed"] = range(6)
    expected = np.array([slow_bones(name, pose, 12.3) for pose in poses])
    assert np.allclose(bones_of(name, poses, 12.3), expected)


@pytest.mark.parametrize("name", WALKERS)
def test_a_creature_stands_on_the_ground_and_fills_its_box(name):
    heights = corners_of(name, at_rest())[0, :, 1]
    assert heights.min() == pytest.approx(0, abs=0.06)
    assert heights.max() == pytest.approx(own_content().creatures[name].size[1], abs=0.26)


@pytest.mark.parametrize("name", sorted(set(WALKERS) - {"turtle"}))  # its belly drags
def test_the_feet_cover_a_stride_in_each_cycle(name):
    """A foot goes back by half of a stride while it is down."""
    poses = at_rest(32, walk=1)
    poses["strides"] = np.arange(32) / 32
    heights = corners_of(name, at_rest())[0, :, 1]
    feet = corners_of(name, poses)[:, heights < 0.1]
    travel = np.ptp(feet[..., ::2], axis=0)
    stride = DECLARED[name].stride / 16
    assert 2 * np.linalg.norm(travel, axis=1).mean() == pytest.approx(stride, rel=0.2)


@pytest.mark.parametrize("name", ["pig", "cow", "sheep"])
def test_a_grazer_reaches_the_grass(name):
    muzzle = corners_of(name, at_rest())[0, :, 2] > 0.68
    assert 0 < corners_of(name, at_rest(graze=1))[0, muzzle, 1].min() < 0.15


def test_the_right_of_a_pair_mirrors_the_left():
    index = build_model("cow", DECLARED["cow"]).skeleton.index
    quads = build_model("cow", DECLARED["cow"]).vertices()

    def points(bone, sign):
        own = quads[quads[:, 3] == index[bone]]
        return {(sign * x, y, z, u, v) for x, y, z, u, v in own[:, (0, 1, 2, 8, 9)].tolist()}

    assert points("left_ear", 1) == points("right_ear", -1)


@pytest.mark.parametrize("name", SWIMMERS)
def test_a_swimmer_is_about_as_long_as_its_kind_says(name):
    length = np.ptp(corners_of(name, at_rest())[0, :, 2])
    assert 0.7 < length / own_content().creatures[name].swims.length < 1.7


@pytest.mark.parametrize(("name", "axis"), [("whale", 1), ("dolphin", 1), ("shark", 0)])
def test_a_stroke_sweeps_the_tail_its_own_way_and_tears_no_seam(name, axis):
    poses = at_rest(16, stroke=1)
    poses["strides"] = np.arange(16) / 16
    model = build_model(name, DECLARED[name])
    rest = model.vertices()[:, :3]
    corners = corners_of(name, poses)
    sweeps = np.ptp(corners, axis=0)
    assert sweeps[rest[:, 2].argmin()].argmax() == axis
    assert sweeps[rest[:, 2].argmin(), axis] > 3 * sweeps[rest[:, 2].argmax(), axis]

    body = 4 * sum(map(len, model.faces(model.boxes[0]).values()))
    _, firsts, twins = np.unique(
        rest[:body].round(3), axis=0, return_index=True, return_inverse=True
    )
    assert np.allclose(corners[:, :body], corners[:, firsts[twins]], atol=1e-4)


def test_a_body_banks_and_curves_into_a_turn():
    straight, left = (corners_of("dolphin", at_rest(turn=turn))[0] for turn in (0, 1))
    for extreme in (straight[:, 2].argmin(), straight[:, 2].argmax(), straight[:, 1].argmax()):
        assert left[extreme, 0] > straight[extreme, 0] + 0.05
