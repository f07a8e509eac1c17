"""Turns boats and fishing lines into the models and the wakes of a scene."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from voxelsea.game.client.boating.drawn_lines import DrawnLine
from voxelsea.game.client.boating.floating import FloatingBoat
from voxelsea.game.client.boating.wakes import WaveLifts
from voxelsea.game.client.session import Session
from voxelsea.render.entities.boat_models import Part
from voxelsea.render.entities.instances import plain_instances
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.scene import BoxModels, Scene
from voxelsea.world.base.arrays import F64x1, F64x2

_LIT_FROM = np.array((0, 0.6, 0))  # above a model's origin, so that it is not lit as if sunk
_PIECES = 20  # of a line
_SAG, _TAUT_SAG = 0.07, 0.01  # as shares of its length
_LINE_PIXELS = 1.3
_EYELET = (0, 0.25, 0)  # of a bobber


class _Placed(NamedTuple):
    """One model, with the matrix from it to blocks from a position."""

    part: Part
    position: F64x1
    matrix: F64x2


def with_boats(
    scene: Scene,
    session: Session,
    camera: Camera,
    blend: float,
    boats: Mapping[int, FloatingBoat],
    rod_tips: Mapping[str, F64x1],
    lifts: WaveLifts,
) -> Scene:
    """Returns a scene with some boats added, by id, and the line from each rod, by player."""
    placed = []
    wakes = []
    for number, boat in boats.items():
        position = np.array(boat.hull.position)
        placed += [_Placed(part, position, boat.matrix) for part in (Part.HULL, Part.LID)]
        placed += [_Placed(Part.OAR, position, matrix) for matrix in boat.oar_matrices()]
        if wake := session.boats.by_id[number].trail.wake(boat.hull, blend, lifts):
            wakes.append(wake)
    for name, line in session.lines.by_name.items():
        if name in rod_tips:
            placed += _tackle(line, rod_tips[name], camera, blend, lifts)
    if not placed:
        return scene
    parts, positions, matrices = (np.array(column) for column in zip(*placed, strict=True))
    matrices[:, :3, 3] -= _LIT_FROM
    instances = plain_instances(positions + _LIT_FROM, parts, np.arange(len(parts))[:, None])
    return replace(scene, boats=BoxModels(instances, matrices), wakes=wakes)


def _tackle(
    line: DrawnLine, tip: F64x1, camera: Camera, blend: float, lifts: WaveLifts
) -> Iterator[_Placed]:
    """A bobber, and the pieces of the line that hangs between it and the tip of a rod."""
    rest = line.before + (line.now - line.before) * blend
    line.heave = float(lifts(np.array([line.bobber.position]))[0]) * line.bobber.is_afloat
    heaved = np.eye(4)
    heaved[1, 3] = line.heave
    yield _Placed(Part.BOBBER, rest, heaved)

    end = rest + _EYELET + (0, line.heave, 0)
    shares = np.linspace(0, 1, _PIECES + 1) ** 2  # short pieces near the eye
    sag = math.dist(tip, end) * (_TAUT_SAG if line.bobber.has_bite else _SAG)
    points = tip + np.outer(shares, end - tip)
    points[:, 1] -= 4 * sag * shares * (1 - shares)
    points[:, 1] = np.maximum(points[:, 1], min(end[1] - 0.1, tip[1]))
    # It is as thick on the screen wherever it is.
    pixel = 2 * math.tan(math.radians(camera.field_of_view) / 2) / camera.size[1]
    widths = _LINE_PIXELS * pixel * np.linalg.norm(points[:-1] - camera.eye, axis=1)
    alongs = np.diff(points, axis=0)
    sides = _unit(np.cross(alongs, (1e-3, 1, 0)))
    matrices = np.tile(np.eye(4), (_PIECES, 1, 1))
    matrices[:, :3, 0] = sides * widths[:, None]
    matrices[:, :3, 1] = _unit(np.cross(alongs, sides)) * widths[:, None]
    matrices[:, :3, 2] = alongs
    for start, matrix in zip(points[:-1], matrices, strict=True):
        yield _Placed(Part.LINE, start, matrix)


def _unit(vectors: F64x2) -> F64x2:
    units: F64x2 = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return units
