"""The small picture that a world keeps of where it was left: a JPEG, in base 64."""

import base64
import functools
import io

import numpy as np
from PIL import Image

from voxelsea.game.client.view.view import View
from voxelsea.render.gl.objects import Framebuffer, read_pixels
from voxelsea.render.gl.targets import Texture
from voxelsea.render.ui.canvas import picture_of

_SIZE = (256, 144)


def take_thumbnail(view: View) -> str:
    camera = view.camera((2 * _SIZE[0], 2 * _SIZE[1]))
    file = io.BytesIO()
    with Framebuffer(camera.size):
        view.draw(camera)
        read_pixels(camera.size).reduce(2).save(file, "JPEG", quality=85)
    return base64.b64encode(file.getvalue()).decode()


@functools.lru_cache(maxsize=64)
def thumbnail_picture(text: str) -> Texture | None:
    try:
        with Image.open(io.BytesIO(base64.b64decode(text)), formats=["JPEG"]) as image:
            return picture_of(np.array(image.convert("RGB"))) if image.size == _SIZE else None
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
