"""Flat pictures of creatures and fish, for the field guide."""

import numpy as np

from voxelsea.render.models.box_model import BONE, NORMAL, POSITION, TEXEL, BoxModel
from voxelsea.render.models.declared import build_model, motions_of
from voxelsea.world.base.arrays import F32x3, F64x2, F64x3, U8x3
from voxelsea.world.content.models import ModelEntry
from voxelsea.world.content.registry import Content
from voxelsea.world.content.sea_life import FishSpecies

_PIXELS = 128  # along the longer side
_YAW, _PITCH = np.radians((58, 18))  # it faces to the right, and a little toward the viewer
_LIGHT = np.array((-0.3, 0.8, 0.52))  # right, up, and toward the viewer
_SAMPLES_PER_PIXEL = 1.6


def fish_picture(species: FishSpecies) -> U8x3:
    rows = species.drawing.lower().split()
    pixels = np.zeros((len(rows), max(map(len, rows)), 4), np.uint8)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                pixels[y, x] = (*bytes.fromhex(species.colours[letter].removeprefix("#")), 255)
    return pixels


def creature_picture(content: Content, name: str) -> U8x3:
    """A creature at rest. Its faces are drawn as many points, from the back to the front."""
    look = content.models.of_kinds[name]
    entry = content.models.declared[look.model]
    model = build_model(look.model, entry)
    bones = _view_matrix() @ _rest_pose(model, entry)[:, :3]
    shown = [box for box in model.boxes if not box.when]
    faces = [_posed(quads, bones) for box in shown for quads in model.faces(box).values()]
    corners = np.concatenate(faces)[..., POSITION].reshape(-1, 3)
    low, high = corners.min(axis=0), corners.max(axis=0)
    scale = (_PIXELS - 1) / (high - low)[:2].max()
    points = np.concatenate([_points_on(quads, scale) for quads in faces])
    points = points[np.argsort(points[:, 2], kind="stable")]

    columns, rows = points[:, TEXEL].astype(int).T
    colours = content.models.textures[look.textures[0]][rows, columns].astype(float)
    normals = points[:, NORMAL] / np.linalg.norm(points[:, NORMAL], axis=1, keepdims=True)
    colours[:, :3] *= 0.72 + 0.28 * (normals @ _LIGHT)[:, None]
    is_solid = colours[:, 3] >= 128
    x = ((points[is_solid, 0] - low[0]) * scale).astype(int)
    y = ((high[1] - points[is_solid, 1]) * scale).astype(int)
    pixels = np.zeros((y.max(initial=0) + 1, x.max(initial=0) + 1, 4), np.uint8)
    pixels[y, x] = colours[is_solid].clip(0, 255)
    return pixels


def _view_matrix() -> F64x2:
    sine, cosine = np.sin(_YAW), np.cos(_YAW)
    turn = np.array([(cosine, 0, sine), (0, 1, 0), (-sine, 0, cosine)])
    sine, cosine = np.sin(_PITCH), np.cos(_PITCH)
    view: F64x2 = np.array([(1, 0, 0), (0, cosine, -sine), (0, sine, cosine)]) @ turn
    return view


def _rest_pose(model: BoxModel, entry: ModelEntry) -> F64x3:
    """The matrix of each bone, with the turns that it always has."""
    skeleton = model.skeleton
    angles = np.zeros((1, len(skeleton.bones), 3))
    for animation, motion in motions_of(entry):
        if animation == "idle" and not motion.rate:
            turn = np.radians((motion.pitch, motion.yaw, motion.roll))
            angles[0, skeleton.index[motion.bone]] += turn
    matrices: F64x3 = skeleton.matrices(angles, np.zeros_like(angles))[0]
    return matrices


def _posed(quads: F32x3, bones: F64x3) -> F32x3:
    matrices = bones[quads[..., BONE].astype(int)]
    posed = quads.copy()
    for vector in (POSITION, NORMAL):
        posed[..., vector] = (matrices[..., :3] @ quads[..., vector, None])[..., 0]
    posed[..., POSITION] += matrices[..., 3]
    return posed


def _points_on(quads: F32x3, scale: float) -> F64x2:
    """Vertices spread over some quads, closely enough to leave no pixel out."""
    start = quads[:, 0]
    across, up = quads[:, 1] - start, quads[:, 3] - start
    longest = np.linalg.norm([across[:, POSITION], up[:, POSITION]], axis=2).max(initial=0)
    count = int(longest * scale * _SAMPLES_PER_PIXEL) + 2
    shares = ((np.arange(count) + 0.5) / count)[:, None, None]
    points: F64x2 = (start + shares * across)[:, None] + shares * up
    return points.reshape(-1, quads.shape[-1])
