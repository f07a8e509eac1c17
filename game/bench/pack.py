"""The `pack` benchmark."""

import io
import json
import tempfile
import time
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyglet
from PIL import Image

from voxelsea.game.bench.frame import GLANCE, PITCH, YAW, at_the_spot
from voxelsea.game.client.headless import PICTURE_SIZE, offscreen_view
from voxelsea.game.settings.packs import NONE
from voxelsea.game.settings.settings import Settings
from voxelsea.render.frame.scene import Hand
from voxelsea.render.packs.archive import TEXTURES
from voxelsea.render.packs.fitting import at_side
from voxelsea.render.packs.sources import picture_names, replaceable_textures
from voxelsea.world.content.textures import Textures
from voxelsea.world.world import World

_SIDES = (32, 128)
_ROUNDS, _WARM_UP, _FRAMES = 6, 2, 8
_GRAIN = 12  # by which each texel differs from the game's own
_ANIMATION_FRAMES = 16
# More than Minecraft animates of these, and with every frame blended.
_ANIMATED = (
    *("water", "lava", "fire", "magma_block", "sea_lantern", "prismarine", "seagrass", "kelp"),
    *("kelp_plant", "lantern", "torch", "glowstone", "furnace_front_on", "oak_leaves"),
    *("short_grass", "diamond_ore"),
)
_MCMETA = json.dumps({"animation": {"frametime": 4, "interpolate": True}})
_HAND = Hand("iron_pickaxe", 0, 0, (0, 0), gripped=True, skin="diver")


def measure_pack(world: World, settings: Settings) -> dict[str, float]:
    """The looks take turns, so that a machine whose speed drifts slows all alike.

    Each frame is a tick on from the last, and so has to upload every animation.
    """
    session = at_the_spot(world, settings)
    view = offscreen_view(session)
    from voxelsea.render.gl.objects import Framebuffer  # only now is there an OpenGL to import

    def frame_seconds() -> float:
        session.clock.tick += 1
        session.player.face(YAW + GLANCE * (session.clock.tick % 2), PITCH)
        started = time.process_time()
        camera = view.camera(PICTURE_SIZE)
        view.update(camera)
        view.draw(camera, hand=_HAND)
        pyglet.gl.glFinish()
        return time.process_time() - started

    frames = defaultdict[int, list[float]](list)  # by the pack's side, and 0 for no pack
    applying = defaultdict[int, list[float]](list)
    with tempfile.TemporaryDirectory() as folder, Framebuffer(PICTURE_SIZE):
        packs = {side: _write_pack(Path(folder), side, world.content.textures) for side in _SIDES}
        for _ in range(_ROUNDS):
            for side, name in {0: NONE, **packs}.items():
                started = time.process_time()
                settings.resource_pack = settings.packs.load(name)
                view.renderer.use_pack(session.pack)
                applying[side].append(time.process_time() - started)
                view.complete(view.camera(PICTURE_SIZE))
                frames[side] += [frame_seconds() for _ in range(_WARM_UP + _FRAMES)][_WARM_UP:]
    plain = float(np.median(frames[0]))
    return {
        "cpu_ms_per_frame": 1000 * plain,
        **{f"ratio_{side}": float(np.median(frames[side])) / plain for side in _SIDES},
        **{f"apply_s_{side}": float(np.median(applying[side])) for side in _SIDES},
    }


def _write_pack(folder: Path, side: int, textures: Textures) -> str:
    """Returns the path of a pack with all the game's textures, enlarged and given a fine grain."""
    rng = np.random.default_rng(side)
    pictures = {best: name for name in replaceable_textures() for best in picture_names(name)[:1]}
    path = folder / f"{side}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("pack.mcmeta", "{}")
        for picture, name in pictures.items():
            is_animated = name.removeprefix("blocks/") in _ANIMATED
            frame = at_side(textures.image(name).frames[:1], side)[0]
            strip = np.vstack([frame] * (_ANIMATION_FRAMES if is_animated else 1)).astype(int)
            strip[..., :3] += rng.integers(-_GRAIN, _GRAIN, (*strip.shape[:2], 1))
            png = io.BytesIO()
            Image.fromarray(strip.clip(0, 255).astype(np.uint8)).save(png, "PNG", compress_level=1)
            archive.writestr(f"{TEXTURES}{picture}.png", png.getvalue())
            if is_animated:
                archive.writestr(f"{TEXTURES}{picture}.png.mcmeta", _MCMETA)
    return str(path)
