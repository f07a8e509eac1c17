"""Box models and their animations, as models.toml declares them."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, get_args

import msgspec
from msgspec import Meta

from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import unknown
from voxelsea.world.content.additions import NAME, Additions
from voxelsea.world.content.creatures import CreatureKind
from voxelsea.world.content.declarations import mistake, read_entries
from voxelsea.world.content.entity_kinds import EntityKinds
from voxelsea.world.content.model_textures import read_model_texture, unfolded

AnimationName = Literal[
    "idle",
    "walk",
    "graze",
    "sit",
    "chase",
    "aim",
    "climb",
    "swell",
    "fall",
    "swim",
    "fly",
    "strike",
    "hurt",
    "die",
    "blink",
    "love",
    "young",
    "tame",
    "sheared",
    "stroke",
    "turn",
    "dive",
    "lunge",
    "blow",
    "flop",
]
ANIMATIONS: tuple[AnimationName, ...] = get_args(AnimationName)
WaveName = Literal["sine", "hop", "twitch"]
SIDES = ("left_", "right_")  # what the names of a pair of bones begin with
SMALL_LIFE = ("bird", "butterfly", "bat")  # the models that the client shows by itself
MOST_LOOKS = 224  # with the players', they fit the 256 layers that any driver has

_Name = Annotated[str, Meta(pattern=rf"^{NAME}\Z")]
_Length = Annotated[float, Meta(ge=-256, le=256)]
_Degrees = Annotated[float, Meta(ge=-360, le=360)]
_Side = Annotated[int, Meta(ge=0, le=64)]
_Point = tuple[_Length, _Length, _Length]
_Cuts = Annotated[tuple[Annotated[float, Meta(ge=0, le=64)], ...], Meta(max_length=32)]


class BoneEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rigid part of a model."""

    pivot: _Point
    parent: str = ""
    turn: tuple[_Degrees, _Degrees, _Degrees] = (0.0, 0.0, 0.0)
    paired: bool = False


class Carving(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The rounded shape that is carved from a box, in whole texels.

    Each list says how deep a face is cut away, at evenly spaced points from the box's low end.
    """

    along: Literal["x", "y", "z"] = "z"
    sides: _Cuts = ()
    bottom: _Cuts = ()
    top: _Cuts = ()
    back: _Cuts = ()
    front: _Cuts = ()

    def __post_init__(self) -> None:
        if any(self.cuts["xyz".index(self.along)]):
            raise ValueError(f"a box that is carved along {self.along} cannot be cut at those ends")

    @property
    def cuts(self) -> list[tuple[_Cuts, _Cuts]]:
        """Those of the low face and of the high one, on each axis."""
        return [(self.sides, self.sides), (self.bottom, self.top), (self.back, self.front)]


class BoxEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A textured box on a bone."""

    corner: _Point
    size: tuple[_Side, _Side, _Side]
    bone: str = ""
    like: str = ""
    inflation: Annotated[float, Meta(ge=-8, le=8)] = 0.0
    paired: bool = False
    glows: bool = False
    coat: bool = False
    when: AnimationName | None = None
    unless: AnimationName | None = None
    carve: Carving | None = None
    bends_to: str = ""

    def __post_init__(self) -> None:
        if self.size.count(0) > 1:
            raise ValueError("only one number of a `size` can be 0")
        if self.carve and 0 in self.size:
            raise ValueError("a flat box cannot be carved; paint holes in it")


class Motion(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What one animation does to one bone."""

    bone: str
    pitch: _Degrees = 0.0
    yaw: _Degrees = 0.0
    roll: _Degrees = 0.0
    x: _Length = 0.0
    y: _Length = 0.0
    z: _Length = 0.0
    grow: Annotated[float, Meta(gt=-1, le=4)] = 0.0
    rate: Annotated[float, Meta(ge=0, le=30)] = 0.0
    wave: WaveName = "sine"
    phase: Annotated[float, Meta(ge=0, le=1)] = 0.0
    alternate: bool = False


class ModelEntry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A box model: one entry of models.toml. docs/models.md explains the keys."""

    bones: Annotated[dict[_Name, BoneEntry], Meta(min_length=1, max_length=32)]
    boxes: Annotated[dict[_Name, BoxEntry], Meta(min_length=1, max_length=48)]
    animations: dict[AnimationName, Annotated[tuple[Motion, ...], Meta(max_length=32)]] = {}
    textures: Annotated[tuple[_Name, ...], Meta(max_length=8)] = ()
    scale: Annotated[float, Meta(ge=0.1, le=4)] = 1.0
    stride: Annotated[float, Meta(ge=1, le=256)] = 16.0
    tilt: Annotated[float, Meta(ge=0, le=1)] = 1.0
    texture_size: Literal[64, 128] = 64

    def __post_init__(self) -> None:
        known = self._check_bones()
        for name, box in self.boxes.items():
            _check_bone(box.bone or name, known)
            like = self.boxes.get(box.like or name)
            if like is None or like.like or like.size != box.size:
                raise ValueError(f"`{name}` can be `like` only a box of its size that is like none")
            if box.bends_to:
                self._check_bend(box.bone or name, box.bends_to)
        for motions in self.animations.values():
            for motion in motions:
                _check_bone(motion.bone, known)
        sizes = {name: box.size for name, box in self.boxes.items() if not box.like}
        unfolded(sizes, self.texture_size)

    def is_paired(self, bone: str) -> bool:
        return bone in self.bones and self.bones[bone].paired

    def _check_bend(self, first: str, last: str) -> None:
        _check_bone(last, list(self.bones))
        root = next(iter(self.bones))
        carrier = last
        while carrier in self.bones and carrier not in (first, root):
            carrier = self.bones[carrier].parent or root
        is_carried = carrier == first and self.is_paired(first) == self.is_paired(last)
        if first not in self.bones or not is_carried:
            raise ValueError(f"`{first}` must carry `{last}`, and be paired if that is")
        if self.bones[first].pivot == self.bones[last].pivot:
            raise ValueError(f"a box cannot bend from `{first}` to `{last}`, which share a pivot")

    def _check_bones(self) -> list[str]:
        """Returns the names of the bones, of the pairs, and of each side of those."""
        known: list[str] = []
        for name, bone in self.bones.items():
            if bone.parent and bone.parent not in known:
                raise ValueError(f"the parent of `{name}` must be a bone that comes before it")
            if bone.paired and not known:
                raise ValueError("the first bone carries the rest, and cannot be paired")
            if self.is_paired(bone.parent) and not bone.paired:
                raise ValueError(f"`{name}` must be paired, or have one side as its parent")
            known += [name, *(side + name for side in SIDES if bone.paired)]
        if len(set(known)) < len(known):
            raise ValueError("a bone has the name of one side of a pair")
        return known


def _check_bone(name: str, known: list[str]) -> None:
    if name not in known:
        raise ValueError(str(unknown("bone", name, known)))


class Look(NamedTuple):
    """A model, and the textures of which each wearer has one."""

    model: str
    textures: tuple[str, ...]


class Models:
    """A world's box models, how each kind of entity looks, and the textures for that."""

    def __init__(
        self, additions: Additions, kinds: EntityKinds, creatures: Mapping[str, CreatureKind]
    ) -> None:
        self.declared = read_entries("models.toml", ModelEntry, additions)
        self.of_small_life = {name: self._look(name) for name in SMALL_LIFE}
        self.of_kinds: dict[str, Look] = {}
        for name in (name for name, kind in kinds.declared.items() if kind.model == "boxes"):
            creature = creatures.get(name)
            model = (creature and creature.model) or name
            if model not in self.declared:
                file = "creatures.toml" if creature else "entities.toml"
                raise mistake(file, name, unknown("model", model, self.declared))
            self.of_kinds[name] = self._look(model, creature.texture if creature else "")
        self.looks = list(dict.fromkeys((*self.of_small_life.values(), *self.of_kinds.values())))
        names = [name for look in self.looks for name in look.textures]
        if len(names) > MOST_LOOKS:
            problem = f"the models in use can have at most {MOST_LOOKS} textures"
            raise mistake("models.toml", self.looks[-1].model, problem)
        self.textures: dict[str, U8x3] = {
            name: read_model_texture(name, self.declared[look.model].texture_size, additions)
            for look in self.looks
            for name in look.textures
        }

    def _look(self, model: str, texture: str = "") -> Look:
        return Look(model, (texture,) if texture else self.declared[model].textures or (model,))
