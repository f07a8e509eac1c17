"""Turns creatures, arrows and small life into models and held items to draw."""

from dataclasses import replace

import numpy as np

from voxelsea.game.client.maps.chart import block_colour
from voxelsea.game.client.session import Session
from voxelsea.game.client.view.flight import Species
from voxelsea.game.client.view.player_models import HURT_COLOUR, HURT_OPACITY
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.scene import BoxModels, HeldItems, InstanceBatch, Outline, Scene
from voxelsea.render.models.posing import Posed, Poses, copy_of, pose_models
from voxelsea.render.models.rigs import NO_BONE
from voxelsea.world.base.arrays import F64x1, F64x2, I64x1, U16x1
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.entity_kinds import MOST_KINDS
from voxelsea.world.content.models import ANIMATIONS

_HURT, _DIE, _SWELL = map(ANIMATIONS.index, ("hurt", "die", "swell"))
_NEAREST = 0.4  # in blocks; an arrow that has just been shot would fill the picture
_FURTHEST = 96  # a cow is then a few pixels high
_MARGIN = 2.0  # around the view, for shadows
_FLASHES, _FLASH_OPACITY = 5, 0.75  # of a whole fuse, ever faster
_WHITE = 0xFFFFFF
_FIREFLY_COLOUR, _FIREFLY_SIZE = (0.8, 1.0, 0.3, 1.0), 0.34
_NOTHING = -1


class FigureModels:
    """Poses the figures that are in view, and adds them to a scene."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._figures = session.figures
        self._registry = session.figures.registry
        self._coats = np.full(1 << 16, _NOTHING, np.int32)  # 0xRRGGBB, by block state
        self._coats[AIR] = _WHITE
        models = session.content.models
        self._flyer_looks = np.full(len(Species), _NOTHING)
        for name, look in models.of_small_life.items():
            self._flyer_looks[Species[name.upper()]] = models.looks.index(look)
        creatures = session.content.creatures
        self._items = sorted({kind.holds for kind in creatures.values()} - {""})
        self._held = np.full(MOST_KINDS, _NOTHING)  # indices into those, by kind
        for name, kind in creatures.items():
            if kind.holds:
                self._held[session.content.entity_kinds[name]] = self._items.index(kind.holds)

    def with_entities(self, scene: Scene, camera: Camera, blend: float) -> Scene:
        """Returns a scene with the creatures and arrows added, at a moment between two ticks."""
        figures = self._figures
        figures.match_entities()
        radii = self._registry.radii[
            self._registry.numbers(figures.rows["look"], figures.rows["id"])
        ]
        rows = _in_view(figures.now, radii, camera)
        if not len(rows):
            return scene
        poses = copy_of(figures.between_ticks(blend), rows)
        looks = figures.rows["look"][rows]
        entities = self._session.grid.entities.all
        indices = figures.indices[rows]
        posed = pose_models(self._registry.rigs, looks, poses, scene.seconds)
        coats = self._coat_colours(entities.state[indices])
        scene = self._with_models(scene, looks, poses, posed, coats)
        return self._with_held(scene, looks, poses, posed, self._held[entities.kind[indices]])

    def with_small_life(self, scene: Scene, camera: Camera, blend: float) -> Scene:
        """The same for birds and the like. A firefly is a particle, and has no model."""
        life = self._session.small_life
        rows = _in_view(life.now, np.ones(len(life.now)), camera)
        if not len(rows):
            return scene
        poses = life.between_ticks(blend)
        looks = self._flyer_looks[life.flyers["species"][rows]]
        if len(fireflies := rows[looks == _NOTHING]):
            glows = _glows(copy_of(poses, fireflies), scene.seconds)
            scene = replace(scene, particles=scene.particles.joined(glows))
        looks, poses = looks[looks != _NOTHING], copy_of(poses, rows[looks != _NOTHING])
        if not len(poses):
            return scene
        posed = pose_models(self._registry.rigs, looks, poses, scene.seconds)
        return self._with_models(scene, looks, poses, posed, np.full(len(poses), _WHITE))

    def _with_models(
        self, scene: Scene, looks: I64x1, poses: Poses, posed: Posed, coats: I64x1
    ) -> Scene:
        extras = np.zeros((len(poses), 4))
        extras[:, 0] = posed.first_bones
        extras[:, 2] = posed.flags
        extras[:, 3] = coats
        numbers = self._registry.numbers(looks, poses["seed"].astype(np.int64)).astype(np.uint16)
        sizes = np.ones(len(poses))
        instances = InstanceBatch(poses["position"], sizes, numbers, _flushes(poses), extras)
        bones = posed.bones
        if others := scene.models:
            extras[:, 0] += len(others.bones)
            instances = others.instances.joined(instances)
            bones = np.concatenate((others.bones, bones))
        return replace(scene, models=BoxModels(instances, bones))

    def _with_held(
        self, scene: Scene, looks: I64x1, poses: Poses, posed: Posed, items: I64x1
    ) -> Scene:
        rigs = self._registry.rigs
        holders = np.flatnonzero((items != _NOTHING) & (rigs.rigs["hand"][looks] != NO_BONE))
        if not len(holders):
            return scene
        hands = rigs.rigs["hand"][looks[holders]]
        pivots = rigs.bones["pivot"][rigs.rigs["bones"][looks[holders], 0] + hands]
        fists = posed.bones[posed.first_bones[holders] + hands]
        fists[:, :, 3] += np.einsum("nij,nj->ni", fists[:, :, :3], pivots)
        held = HeldItems(self._items, items[holders], poses["position"][holders], fists)
        return replace(
            scene, held_items=scene.held_items.joined(held) if scene.held_items else held
        )

    def _coat_colours(self, states: U16x1) -> I64x1:
        for state in set(states[self._coats[states] == _NOTHING].tolist()):
            red, green, blue = block_colour(self._session.grid.blocks, state).astype(int)
            self._coats[state] = red << 16 | green << 8 | blue
        return self._coats[states].astype(np.int64)


def _in_view(poses: Poses, radii: F64x1, camera: Camera) -> I64x1:
    if not len(poses):
        return np.zeros(0, np.int64)
    positions = poses["position"]
    distances = np.linalg.norm(positions - camera.eye, axis=1)
    in_range = (distances > _NEAREST) & (distances < min(camera.distance, _FURTHEST))
    return np.flatnonzero(in_range & camera.sees(positions, radii + _MARGIN))


def _flushes(poses: Poses) -> F64x2:
    """The colour that is mixed into each: red when it is hurt, and white as its fuse burns."""
    weights = poses["weights"]
    hurt: F64x1 = np.minimum(2 * weights[:, _HURT] + 8 * weights[:, _DIE], 1)
    flash = np.sin(np.pi * (_FLASHES + 0.5) * weights[:, _SWELL] ** 2) ** 2
    colours = np.ones((len(poses), 4))
    colours[hurt > 0, :3] = HURT_COLOUR
    colours[:, 3] = np.where(hurt > 0, HURT_OPACITY * hurt, _FLASH_OPACITY * flash)
    return colours


def _glows(fireflies: Poses, seconds: float) -> InstanceBatch:
    """Each brightens and dims in its own time."""
    count = len(fireflies)
    offsets = fireflies["seed"] % 100 / 100
    pulses = np.sin(2 * np.pi * (seconds / (2.2 + 1.5 * offsets) + 7 * offsets))
    colours = np.tile(_FIREFLY_COLOUR, (count, 1))
    colours[:, 3] = np.clip(0.55 + pulses, 0, 1) * fireflies["scale"]
    extras = np.tile((Outline.HALO, 1.0, 0.0, 0.0), (count, 1))
    sizes = np.full(count, _FIREFLY_SIZE)
    return InstanceBatch(fireflies["position"], sizes, np.zeros(count, np.uint16), colours, extras)
