"""Makes resource packs."""

import io
import json
import zipfile

import numpy as np
from PIL import Image

TEXTURES = "assets/minecraft/textures/"
RED, GREEN, BLUE, MAGENTA = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255)
GREY = (200, 200, 200)


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(file, "PNG", compress_level=1)
    return file.getvalue()


def plain(*colours, side=16):
    """A PNG with a square of each colour, from top to bottom."""
    return png(np.vstack([np.full((side, side, len(colour)), colour) for colour in colours]))


def mcmeta(**animation):
    return json.dumps({"animation": animation}).encode()


def pack_files(textures, description="For a test"):
    """`textures` has names such as `block/stone.png`."""
    meta = json.dumps({"pack": {"pack_format": 34, "description": description}})
    return {"pack.mcmeta": meta.encode()} | {TEXTURES + name: textures[name] for name in textures}


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo()
            info.filename = name  # which its constructor would tidy on Windows
            archive.writestr(info, data, compression)
    return file.getvalue()


def write_zip(path, files, compression=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zipped(files, compression))
    return path


def write_folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def write_pack(path, textures, description="For a test"):
    return write_zip(path, pack_files(textures, description))
