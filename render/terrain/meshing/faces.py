"""Every state's faces, compiled to one table for the mesher and one for the vertex shader."""

from typing import NamedTuple

import numpy as np

from voxelsea.render.terrain.meshing.models import Face, faces_of
from voxelsea.world.base.arrays import Bool1, I32x1, I32x2, U8x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DOWN, UP, WEST
from voxelsea.world.content.blocks import TINTS, UNKNOWN, BlockRegistry

LAYERS = ("solid", "cutout", "translucent")
SOLID, CUTOUT, TRANSLUCENT = range(3)
SHEET_SIDE = 4
_GRAINS = 4096  # in a block, for the corners of faces


class FaceTables(NamedTuple):
    span: I32x2  # [state]: its first face, and one past its last
    kin: I32x1  # [state]: no face is drawn between states of the same kin, unless that is 0
    occludes: Bool1  # [state]: it darkens the corners beside it
    layer: U8x1  # this and the rest are by face: see `models.Face`
    side: U8x1
    border: U8x1
    quarters: U8x1
    liquid: Bool1
    rooted: Bool1
    leafy: Bool1
    thin: Bool1
    scattered: Bool1
    sheet: int  # the face that is a sheet of water


class Faces:
    def __init__(self, blocks: BlockRegistry) -> None:
        states = blocks.states[: blocks.declared_count]
        by_state: list[list[Face]] = [[] for _ in states]
        faces, spans = list[Face](), np.zeros((len(states), 2), np.int32)
        # A dry block shares the faces of its waterlogged twin, all but those of the water.
        for number in sorted(range(len(states)), key=lambda number: not states[number].fluid):
            state = states[number]
            wet = blocks.variant(number, waterlogged="true") if not state.fluid else number
            if wet != number:
                by_state[number] = [face for face in by_state[wet] if not face.liquid]
                spans[number] = spans[wet, 0]
            else:
                by_state[number], spans[number] = faces_of(state, blocks), len(faces)
                faces += by_state[number]
            spans[number, 1] += len(by_state[number])
        if len(faces) >= 1 << 16:
            raise GameError("the blocks have too many faces to draw; take some out of blocks.toml")
        water = by_state[blocks.defaults["water"]][UP]
        wide = tuple((x * SHEET_SIDE, y, z * SHEET_SIDE) for x, y, z in water.corners)
        faces.append(water._replace(corners=wide))
        self.layer_of = {face.texture: face.layer for face in faces}
        self.textures, self._blocks = sorted(self.layer_of), blocks

        # Numbers past the declared states are blocks that this version does not know.
        like = np.full(len(blocks.tables.opaque), UNKNOWN)
        like[: len(states)] = range(len(states))
        kin = [blocks.defaults[state.name] if state.block.joins else 0 for state in states]
        leafy = np.array([s.block.shades and s.block.layer == "cutout" for s in states])
        of_leaves = np.zeros(len(faces), np.bool_)
        for first, end in spans[leafy].tolist():
            of_leaves[first:end] = True
        self.tables = FaceTables(
            spans[like],
            np.array(kin, np.int32)[like],
            (blocks.tables.opaque | leafy[like]) & (blocks.tables.emission == 0),
            np.array([LAYERS.index(face.layer) for face in faces], np.uint8),
            np.array([face.side for face in faces], np.uint8),
            np.array([face.border for face in faces], np.uint8),
            np.array([face.quarters for face in faces], np.uint8),
            np.array([face.liquid for face in faces]),
            np.array([face.rooted for face in faces]),
            of_leaves & ~np.array([face.liquid for face in faces]),
            np.array([face.thin for face in faces]),
            np.array([face.scattered for face in faces]),
            len(faces) - 1,
        )

        # Ground has faces only as a piece of debris.
        self.among_ground = self.tables._replace(
            span=self.tables.span * ~blocks.tables.smooth[:, None]
        )
        soils = by_state[blocks.first_smooth :]
        self.soil_layers = np.array([self._soil_layers(soil) for soil in soils], np.int32)

        layers = {name: layer for layer, name in enumerate(self.textures)}
        positions = np.array([face.corners for face in faces], np.float32) / 16
        self.centres = positions.mean(axis=1)
        texels = np.array([face.texels for face in faces], np.uint32)
        looks = np.array(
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
        x, y, z = np.rint((positions + 1) * _GRAINS).astype(np.uint32).transpose(2, 0, 1)
        sway = np.array([round(255 * face.give) | face.rooted << 8 for face in faces], np.uint32)
        rest = texels[..., 0] | texels[..., 1] << 5 | looks[:, None]
        # [face, corner]. shaders/include/model.glsl unpacks it.
        self.corners = np.dstack((x, y, z | sway[:, None] << 16, rest))

    def of(self, state: int) -> list[Face]:
        """They are made afresh, since those of all states would take much memory."""
        return faces_of(self._blocks[state], self._blocks)

    def _soil_layers(self, cube: list[Face]) -> int:
        """The side of turf is no texture for a slope, which shows the earth of its underside."""
        turf = cube[DOWN].texture != cube[UP].texture
        top, steep = (
            self.textures.index(cube[side].texture) for side in (UP, DOWN if turf else WEST)
        )
        return top | steep << 12 | bool(cube[UP].tint) << 24 | turf << 25
