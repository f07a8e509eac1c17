"""Plans a structure from its models: one variant, with parts joined to it or scattered round it."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT, SIDE, Cell, beside
from voxelsea.world.gen.features.drawings import read_drawing
from voxelsea.world.gen.recipe_structures import Piece, StructureLayer
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.structures.choices import Choices
from voxelsea.world.gen.structures.collapse import collapsed
from voxelsea.world.gen.structures.ground import GroundMap, Probe
from voxelsea.world.gen.structures.legend import Legend, letters_of
from voxelsea.world.gen.structures.pieces import TURNS, Box, Joint, PlacedPiece, Structure, Template
from voxelsea.world.gen.structures.planner import Planner, Site
from voxelsea.world.gen.structures.seating import corner_in_cave, ground_under
from voxelsea.world.gen.terrain.proto_column import STEP
from voxelsea.world.gen.terrain.stage import LayerContext

_TRIES_FOR_EACH_PART = 3
_ROCK_OVER_JOINED_PARTS = 24  # by the land's rough height, which a reef's pits may be 20 below
_SHORE = 1  # how far the rough height may be on the wrong side of sea level


class _Model:
    """A piece of the recipe, read. Each of its turns is made when it is first needed."""

    def __init__(self, piece: Piece, letters: Sequence[str], legend: Legend) -> None:
        self.piece = piece
        cells = read_drawing(piece.model, letters)
        if not cells.any():
            raise GameError("the model has no blocks")
        self.turned = functools.cache(lambda turn: Template(cells, turn, legend.entries))
        self.is_joined = bool(self.turned(0).joints)
        self.side: int = max(cells.shape[1:])


@dataclass
class _Draft:
    """A structure while it is being put together."""

    site: Site
    choices: Choices
    legend: Legend
    ground: GroundMap
    pieces: list[PlacedPiece] = field(default_factory=list)
    free_joints: list[Joint] = field(default_factory=list)


class StructurePlanner(Planner):
    """The planner of a `structure` layer."""

    layer: StructureLayer

    def __init__(
        self, layer: StructureLayer, context: LayerContext, probe: Probe, earlier: Sequence[Planner]
    ) -> None:
        super().__init__(layer, context, probe, earlier)
        self.legends = [Legend(layer, words, context) for words in layer.palettes]
        self._variants = self._read_models("variants", layer.variants)
        self._parts = self._read_models("parts", layer.parts)
        self._narrowest = min(model.side for model in self._variants)
        widest = max(model.side for model in self._variants)
        self.margin = max(layer.reach, widest // 2 + 1, SIDE)
        if layer.on == "cave" and widest > SIDE:
            raise GameError(f"a variant in a cave is at most {SIDE} blocks across")
        if layer.on == "cave" and any(len(own.model) < 3 for own in layer.variants.values()):
            raise GameError("a variant in a cave needs at least 3 levels")
        if any(model.side > 2 * self.margin for model in self._parts):
            raise GameError("a part is wider than twice its `reach`")
        self.check_spacing()

    def suits(self, heights: F64x2) -> F64x2:
        layer = self.layer
        sea_level = self._context.sea_level
        low, high = layer.y
        if layer.on == "sea_bed":
            high = min(high, sea_level)
        elif layer.on == "land":
            low = max(low, sea_level - _SHORE)
        else:
            high = HEIGHT
        return np.where((low <= heights) & (heights <= high + 1), 1.0, 0.0)

    def looks_right(self, site: Site) -> bool:
        half = self._narrowest // 2
        heights = self.rough_heights(site[0] - half, site[1] - half, max(half, 1), 3)
        if heights is None or self.layer.on == "cave":
            return True
        return bool(heights.max() - heights.min() <= self.layer.uneven)

    def build(self, site: Site, choices: Choices) -> Structure | None:
        if not self._is_apart(site):
            return None
        model = choices.one_of(self._variants)
        template = model.turned(choices.below(TURNS))
        _, length, width = template.cells.shape
        west, north = site[0] - width // 2, site[1] - length // 2
        ground = GroundMap(self._probe, west, north)
        draft = _Draft(site, choices, choices.one_of(self.legends), ground)
        if self.layer.on == "cave":
            corner = self._corner_in_cave(draft, template)
        else:
            corner = self._corner_on_ground(draft, model, template, west, north)
        if corner is None:
            return None
        self._add(draft, model, template, corner)
        self._add_parts(draft)
        ground_y = corner[1] + model.piece.sink - 1
        return Structure(self.name, draft.pieces, ground_y, is_underground=self.layer.on == "cave")

    def _is_apart(self, site: Site) -> bool:
        if not self.layer.apart:
            return True
        buildings = (own for own in self._earlier if isinstance(own, StructurePlanner))
        alike = (own for own in buildings if own.layer.on == self.layer.on)
        return not any(own.nearest((site[0], 0, site[1]), self.layer.apart) for own in alike)

    def _read_models(self, title: str, pieces: Mapping[str, Piece]) -> list[_Model]:
        """Each is listed as many times as its weight."""
        models = []
        letters = letters_of(self.layer)
        for name, piece in pieces.items():
            with at(f"{self._context.place}.{title}.{name}"):
                models += [_Model(piece, letters, self.legends[0])] * piece.weight
        return models

    def _corner_in_cave(self, draft: _Draft, template: Template) -> Cell | None:
        west, north = ((along - SIDE // 2) // STEP * STEP for along in draft.site)
        opaque = self._context.blocks.tables.opaque
        proto = self._probe(west, north)
        return corner_in_cave(template.cells, proto, opaque, self.layer, draft.choices)

    def _corner_on_ground(
        self, draft: _Draft, model: _Model, template: Template, west: int, north: int
    ) -> Cell | None:
        sea_level = self._context.sea_level
        y = ground_under(template.cells, west, north, draft.ground, self.layer, sea_level)
        if y is None:
            return None
        bottom = y + 1 - model.piece.sink
        return (west, bottom, north) if 0 < bottom <= HEIGHT - len(template.cells) else None

    def _add_parts(self, draft: _Draft) -> None:
        wanted = draft.choices.between(*self.layer.part_count) if self._parts else 0
        for _ in range(wanted * _TRIES_FOR_EACH_PART):
            if len(draft.pieces) > wanted:
                break
            model = draft.choices.one_of(self._parts)
            template = model.turned(draft.choices.below(TURNS))
            if model.is_joined:
                self._try_to_join(draft, model)
            else:
                self._try_to_scatter(draft, model, template)

    def _try_to_scatter(self, draft: _Draft, model: _Model, template: Template) -> None:
        """Sets a part on the ground, somewhere within reach."""
        _, length, width = template.cells.shape
        west = draft.site[0] + draft.choices.between(-self.margin, self.margin - width)
        north = draft.site[1] + draft.choices.between(-self.margin, self.margin - length)
        with_a_gap = Box(west - 1, 0, north - 1, west + width + 1, HEIGHT, north + length + 1)
        if not self._is_free(draft, with_a_gap):
            return
        if corner := self._corner_on_ground(draft, model, template, west, north):
            self._add(draft, model, template, corner)

    def _try_to_join(self, draft: _Draft, model: _Model) -> None:
        """Sets one of a part's joints against a free one, if the part then lies deep in rock."""
        if not draft.free_joints:
            return
        free = draft.choices.one_of(draft.free_joints)
        templates = map(model.turned, range(TURNS))
        facing = [(own, joint) for own in templates for joint in own.joints]
        facing = [(own, joint) for own, joint in facing if joint.side == free.side ^ 1]
        template, joint = draft.choices.one_of(facing)
        x, y, z = beside(free.cell, free.side)
        corner = x - joint.cell[0], y - joint.cell[1], z - joint.cell[2]
        box = Box.of(corner, template.cells)
        if self._is_free(draft, box) and self._is_deep_in_rock(box):
            self._add(draft, model, template, corner)
            draft.free_joints.remove(free)
            draft.free_joints.remove(Joint((x, y, z), joint.side))

    def _is_free(self, draft: _Draft, box: Box) -> bool:
        x, z = draft.site
        reach = max(x - box.west, z - box.north, box.east - x, box.south - z)
        is_in_reach = reach <= self.margin and box.bottom >= 0
        return is_in_reach and not any(box.overlaps(piece.box) for piece in draft.pieces)

    def _is_deep_in_rock(self, box: Box) -> bool:
        side = max(box.east - box.west, box.south - box.north)
        x, _, z = box.middle
        heights = self.rough_heights(x - side // 2, z - side // 2, side // 2 + 1, 3)
        return heights is None or bool(box.top + _ROCK_OVER_JOINED_PARTS <= heights.min())

    def _add(self, draft: _Draft, model: _Model, template: Template, corner: Cell) -> None:
        def moved(cell: Cell) -> Cell:
            return corner[0] + cell[0], corner[1] + cell[1], corner[2] + cell[2]

        cells = collapsed(template, model.piece, draft.choices)
        palette = draft.legend.palette(template.turn)
        markers = [(moved(cell), draft.legend.entries[index]) for cell, index in template.markers]
        draft.pieces.append(PlacedPiece(Box.of(corner, cells), cells, palette, markers))
        draft.free_joints += [Joint(moved(cell), side) for cell, side in template.joints]
