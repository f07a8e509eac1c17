"""Builds the model and the motions that an entry of models.toml declares, with each pair as two."""

from collections.abc import Iterator

from msgspec.structs import replace

from voxelsea.render.models.box_model import Box, BoxModel
from voxelsea.render.models.skeleton import Bone, Skeleton
from voxelsea.world.content.models import (
    ANIMATIONS,
    SIDES,
    AnimationName,
    BoxEntry,
    ModelEntry,
    Motion,
)

_TEXELS_PER_BLOCK = 16
_LEFT, _RIGHT = SIDES
_YOUNG_HEAD = 0.5  # how much larger it is
_FLINCH_DEGREES = -9


def build_model(name: str, entry: ModelEntry) -> BoxModel:
    skeleton = Skeleton(entry.scale / _TEXELS_PER_BLOCK, *_bones(entry))
    # Those that have their own part of the texture come first, since the order lays it out.
    ordered = sorted(entry.boxes.items(), key=lambda named: bool(named[1].like))
    boxes = [box for named in ordered for box in _boxes(entry, *named)]
    return BoxModel(name, skeleton, boxes, entry.texture_size)


def motions_of(entry: ModelEntry) -> Iterator[tuple[AnimationName, Motion]]:
    """Every motion, each of one bone. A bone's `turn` is a motion of `idle` with no wave."""
    turns = [Motion(name, *bone.turn) for name, bone in entry.bones.items() if any(bone.turn)]
    animations = _default_animations(entry) | entry.animations
    animations["idle"] = (*turns, *animations.get("idle", ()))
    for animation, motions in animations.items():
        for motion in motions:
            if entry.is_paired(motion.bone):
                yield animation, replace(motion, bone=_LEFT + motion.bone)
                yield animation, _on_the_right(motion)
            else:
                yield animation, motion


def _bones(entry: ModelEntry) -> Iterator[Bone]:
    root = next(iter(entry.bones))
    for name, bone in entry.bones.items():
        x, y, z = bone.pivot
        parent = "" if name == root else bone.parent or root
        if not bone.paired:
            yield Bone(name, bone.pivot, parent)
            continue
        for side, sign in ((_LEFT, 1), (_RIGHT, -1)):
            yield Bone(side + name, (sign * x, y, z), _on_side(entry, parent, side))


def _boxes(entry: ModelEntry, name: str, box: BoxEntry) -> Iterator[Box]:
    bone = box.bone or name
    left = Box(
        box.like or name,
        _on_side(entry, bone, _LEFT),
        box.corner,
        box.size,
        box.inflation,
        glows=box.glows,
        tinted=box.coat,
        when=_flag(box.when),
        unless=_flag(box.unless),
        carving=box.carve,
        bends_to=_on_side(entry, box.bends_to, _LEFT),
    )
    yield left
    if box.paired or entry.is_paired(bone):
        x, y, z = box.corner
        corner = -x - box.size[0], y, z
        bone, bends_to = (_on_side(entry, own, _RIGHT) for own in (bone, box.bends_to))
        yield left._replace(bone=bone, bends_to=bends_to, corner=corner, mirrored=True)


def _on_side(entry: ModelEntry, bone: str, side: str) -> str:
    return side + bone if entry.is_paired(bone) else bone


def _flag(animation: AnimationName | None) -> int:
    return 1 << ANIMATIONS.index(animation) if animation else 0


def _on_the_right(motion: Motion) -> Motion:
    return replace(
        motion,
        bone=_RIGHT + motion.bone,
        yaw=-motion.yaw,
        roll=-motion.roll,
        x=-motion.x,
        phase=motion.phase + motion.alternate / 2,
    )


def _default_animations(entry: ModelEntry) -> dict[AnimationName, tuple[Motion, ...]]:
    """It flinches, falls on the side of its first box, and has a big head while it is young."""
    root, bone = next(iter(entry.bones.items()))
    half_width = next(iter(entry.boxes.values())).size[0] / 2
    return {
        "hurt": (Motion(root, pitch=_FLINCH_DEGREES),),
        "die": (Motion(root, roll=90, y=half_width - bone.pivot[1]),),
        "young": (Motion("head", grow=_YOUNG_HEAD),) if "head" in entry.bones else (),
    }
