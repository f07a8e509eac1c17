"""Every state's faces, compiled to one table for the mesher and one for the vertex shader."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.render.terrain.meshing.models import Face
from voxelsea.render.terrain.meshing.state_faces import faces_of, look_of
from voxelsea.world.base.arrays import Bool1, F32x2, F32x3, I32x1, I32x2, U8x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DOWN, UP, WEST
from voxelsea.world.content.block_types import TINTS, UNKNOWN, BlockState
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.jit.memo import memoised_on_disk

LAYERS = ("solid", "cutout", "translucent")
SOLID, CUTOUT, TRANSLUCENT = range(3)
MERGED_SIDE = 4  # in cells, of a merged quad of water
_STEPS_PER_BLOCK = 4096  # the fixed-point unit of a corner's position


class FaceTables(NamedTuple):
    """The faces of all block states, as arrays for the mesher's kernels."""

    span: I32x2  # [state]: its first face, and one past its last
    cull_group: I32x1  # [state]: two states with the same number, if not 0, hide the faces between
    occludes: Bool1  # [state]: it darkens the corners beside it
    ice: Bool1  # [state]: this and the next let daylight through, even if they are opaque
    snow: Bool1
    layer: U8x1  # this and the rest are by face: see `models.Face`
    side: U8x1
    border: U8x1
    quarters: U8x1
    liquid: Bool1
    rooted: Bool1
    leafy: Bool1
    thin: Bool1
    scattered: Bool1
    still_water: int  # the first of the six faces of a source, which a waterlogged block shows too
    covered_water: int  # the surface of still water under a block, which slopes but never flows
    merged_water: int  # the face that covers 4 x 4 cells of open water


class _CompiledFaces(NamedTuple):
    """All that `Faces` keeps of the faces. Making it takes half a second."""

    tables: FaceTables
    layer_of: dict[str, str]  # by texture
    soil_layers: I32x2  # for ground.vert
    centres: F32x2
    bounds: F32x3  # [face]: its lowest corner and its highest
    sways: Bool1  # [face]
    corners: NDArray[np.uint32]


class Faces:
    """The block models of a world: their faces, their textures, and the tables made from them."""

    def __init__(self, blocks: BlockRegistry) -> None:
        self._blocks = blocks
        self.images = blocks.textures
        compiled = _compile(blocks)
        self.tables = compiled.tables
        self.layer_of = compiled.layer_of
        self.soil_layers = compiled.soil_layers
        self.centres = compiled.centres
        self.bounds = compiled.bounds
        self.sways = compiled.sways
        self.corners = compiled.corners
        self.textures = list(self.layer_of)
        # Ground has faces only as a piece of debris.
        self.tables_without_ground = self.tables._replace(
            span=self.tables.span * ~blocks.tables.smooth[:, None]
        )

    def of(self, state: int) -> list[Face]:
        """Returns a state's faces. They are built anew, as keeping all would take much memory."""
        return faces_of(self._blocks[state])


@memoised_on_disk(key=lambda blocks: blocks.fingerprint)
def _compile(blocks: BlockRegistry) -> _CompiledFaces:
    states = blocks.states[: blocks.declared_count]
    faces, spans = _faces_and_spans(states)
    water = faces[spans[blocks.defaults["water"], 0] + UP]
    merged_corners = tuple((x * MERGED_SIDE, y, z * MERGED_SIDE) for x, y, z in water.corners)
    faces.append(water._replace(flowing=False))
    faces.append(water._replace(corners=merged_corners))
    tables = _face_tables(blocks, faces, spans)
    layer_of = _textures_of(faces)
    textures = list(layer_of)

    soils = spans[blocks.first_smooth :].tolist()
    layers = [_soil_layers(faces[first:end], textures) for first, end in soils]
    is_ice = tables.ice[blocks.first_smooth : len(states)]
    soil_layers = np.column_stack((layers, is_ice)).astype(np.int32)

    positions = np.array([face.corners for face in faces], np.float32) / 16
    return _CompiledFaces(
        tables=tables,
        layer_of=layer_of,
        soil_layers=soil_layers,
        centres=positions.mean(axis=1),
        bounds=np.stack((positions.min(axis=1), positions.max(axis=1)), axis=1),
        sways=np.array([face.flexibility > 0 for face in faces]),
        corners=_pack_corners(faces, positions, textures),
    )


def _faces_and_spans(states: list[BlockState]) -> tuple[list[Face], I32x2]:
    """Returns all the faces, and for each state its first and one past its last."""
    faces: list[Face] = []
    span_by_look: dict[Hashable, tuple[int, int]] = {}
    looks = list(map(look_of, states))
    for state, look in zip(states, looks, strict=True):
        if look not in span_by_look:
            first = len(faces)
            faces += faces_of(state)
            span_by_look[look] = first, len(faces)
    if len(faces) >= 1 << 16:
        raise GameError("the blocks have too many faces to draw; take some out of blocks.toml")
    return faces, np.array([span_by_look[look] for look in looks], np.int32)


def _face_tables(blocks: BlockRegistry, faces: list[Face], spans: I32x2) -> FaceTables:
    states = blocks.states[: blocks.declared_count]
    # Numbers past the declared states are blocks that this version does not know.
    drawn_as = np.full(len(blocks.tables.opaque), UNKNOWN)
    drawn_as[: len(states)] = range(len(states))
    cull_group = [blocks.defaults[state.name] if state.block.joins else 0 for state in states]
    leafy = np.array([state.block.shades and state.block.layer == "cutout" for state in states])
    materials = np.array([state.block.material for state in states])[drawn_as]
    of_leaves = np.zeros(len(faces), np.bool_)
    for first, end in spans[leafy].tolist():
        of_leaves[first:end] = True
    return FaceTables(
        span=spans[drawn_as],
        cull_group=np.array(cull_group, np.int32)[drawn_as],
        occludes=(blocks.tables.opaque | leafy[drawn_as]) & (blocks.tables.emission == 0),
        ice=materials == "ice",
        snow=materials == "snow",
        layer=np.array([LAYERS.index(face.layer) for face in faces], np.uint8),
        side=np.array([face.side for face in faces], np.uint8),
        border=np.array([face.border for face in faces], np.uint8),
        quarters=np.array([face.quarters for face in faces], np.uint8),
        liquid=np.array([face.liquid for face in faces]),
        rooted=np.array([face.rooted for face in faces]),
        leafy=of_leaves,
        thin=np.array([face.thin for face in faces]),
        scattered=np.array([face.scattered for face in faces]),
        still_water=int(spans[blocks.defaults["water"], 0]),
        covered_water=len(faces) - 2,
        merged_water=len(faces) - 1,
    )


def _soil_layers(cube: list[Face], textures: list[str]) -> int:
    """Packs a soil's textures for level ground and for slopes. Turf slopes show its earth."""
    turf = cube[DOWN].texture != cube[UP].texture
    top = cube[UP]
    steep = cube[DOWN if turf else WEST]
    return (
        textures.index(top.texture)
        | textures.index(steep.texture) << 12
        | bool(top.tint) << 24
        | all(top.varied) << 25
        | all(steep.varied) << 26
        | steep.strata << 27
        | turf << 28
    )


def _textures_of(faces: list[Face]) -> dict[str, str]:
    """Returns the layer of each texture, in order. An animation's other frames follow its first."""
    layers = {face.texture: face.layer for face in faces}
    layers |= {face.texture: face.layer for face in faces if face.layer == "solid"}
    frames = {face.texture: face.frames for face in faces if face.frames > 1}
    return {
        f"{name}_{frame}" if frame else name: layers[name]
        for name in sorted(layers)
        for frame in range(frames.get(name, 1))
    }


def _pack_corners(
    faces: list[Face], positions: NDArray[np.floating], textures: list[str]
) -> NDArray[np.uint32]:
    """Returns four words for each [face, corner], which shaders/include/model.glsl unpacks."""
    layers = {name: layer for layer, name in enumerate(textures)}
    texels = np.array([face.texels for face in faces], np.uint32)
    flags = np.array(
        [
            layers[face.texture] << 10
            | face.side << 22
            | ("", *TINTS).index(face.tint) << 25
            | face.glows << 27
            | face.liquid << 28
            | face.scattered << 29
            | face.flowing << 30
            | (face.layer == "solid") << 31
            for face in faces
        ],
        np.uint32,
    )
    x, y, z = np.rint((positions + 1) * _STEPS_PER_BLOCK).astype(np.uint32).transpose(2, 0, 1)
    sway = np.array([round(255 * face.flexibility) | face.rooted << 8 for face in faces], np.uint32)
    varied_u, varied_v, strata = np.array(
        [(*face.varied, face.strata) for face in faces], np.uint32
    ).T[..., None]
    x |= varied_u << 16
    y |= varied_v << 16
    last_frames = np.array([face.frames - 1 for face in faces], np.uint32)
    z |= sway[:, None] << 16 | strata << 25 | last_frames[:, None] << 26
    rest = texels[..., 0] | texels[..., 1] << 5 | flags[:, None]
    return np.dstack((x, y, z, rest))
