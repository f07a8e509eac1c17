"""Reads damaged packs, under a cap on memory and time. Anything but a clear refusal ends it.

python -m tests.render.packs.fuzzer FOLDER COUNT [SEED]
"""

import collections
import io
import json
import random
import resource
import struct
import sys
import zipfile
import zlib
from pathlib import Path

import psutil
from PIL import Image

from tests.render.packs.support import BLUE, GREEN, RED, mcmeta, pack_files, plain, zipped
from voxelsea.render.packs.description import describe_pack
from voxelsea.render.packs.pack import read_pack
from voxelsea.world.base.errors import GameError

MORE_MEMORY = 256 << 20
CPU_SECONDS = 120
NUMBERS = (0, 1, 2, 3, 16, 17, 255, 4096, 65535, 2**31 - 1, 2**31, 2**32 - 1)
VALUES = (
    *NUMBERS,
    -1,
    0.5,
    1e308,
    10**30,
    "x",
    "nan",
    "\ud800",
    float("inf"),
    None,
    True,
    [],
    {},
    [[]],
    [-1, 10**9],
)


def in_mode(mode):
    file = io.BytesIO()
    Image.linear_gradient("L").resize((32, 32)).convert(mode).save(file, "PNG", transparency=3)
    return file.getvalue()


SOUND = pack_files(
    {
        "block/stone.png": plain(RED, side=32),
        "block/lantern.png": plain(RED, BLUE),
        "block/birch_leaves.png": in_mode("P"),
        "block/destroy_stage_3.png": in_mode("L"),
        "blocks/water_still.png": plain(RED, GREEN, BLUE),
        "blocks/water_still.png.mcmeta": mcmeta(frames=[2, {"index": 0, "time": 3}]),
        "entity/chest/normal.png": plain(RED, side=64),
        "entity/chest/normal_left.png": plain(RED),
        "item/leather_boots.png": plain((9, 9, 9, 128)),
        "item/leather_boots_overlay.png": plain(BLUE, side=24),
    }
) | {"pack.png": plain(GREEN)}


def scrambled(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        length = rng.choice((1, 2, 4))
        match rng.randrange(6):
            case 0:
                del data[at : at + rng.choice((1, 30, len(data)))]
            case 1:
                data[at:at] = rng.randbytes(length)
            case 2 | 3:
                data[at : at + 4] = rng.choice(NUMBERS).to_bytes(4, rng.choice(("big", "little")))
            case _:
                data[at : at + length] = rng.randbytes(length)
    return bytes(data)


def with_odd_header(rng, png):
    """Its checksum is right, so that the decoder goes on."""
    fields = list(struct.unpack(">IIBBBBB", png[16:29]))
    index = rng.randrange(len(fields))
    fields[index] = rng.choice(NUMBERS) if index < 2 else rng.choice((0, 1, 2, 3, 4, 6, 8, 16))
    chunk = b"IHDR" + struct.pack(">IIBBBBB", *fields)
    return png[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + png[33:]


def odd_mcmeta(rng):
    frame = {"index": rng.choice(VALUES), "time": rng.choice(VALUES)}
    keys = rng.sample(("frametime", "frames", "width", "height", "interpolate"), rng.randint(1, 2))
    animation = {key: rng.choice((*VALUES, [frame])) for key in keys}
    description = rng.choice((*VALUES, {"text": frame, "extra": VALUES}))
    text = json.dumps({"animation": animation, "pack": {"description": description}})
    return rng.choice([text] * 9 + ["[" * 100_000]).encode()


def damaged_pack(rng):
    files = dict(rng.sample(sorted(SOUND.items()), rng.randint(1, len(SOUND))))
    name = rng.choice(sorted(files))
    match rng.randrange(6):
        case 0 | 1:
            return scrambled(
                rng, zipped(files, rng.choice((zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)))
            )
        case 2:
            files[name] = scrambled(rng, files[name])
        case 3 if name.endswith(".png"):
            files[name] = with_odd_header(rng, files[name])
        case 4:
            files[scrambled(rng, name.encode()).decode("latin-1")] = files.pop(name)
        case _:
            files[name.removesuffix(".mcmeta") + ".mcmeta"] = odd_mcmeta(rng)
    return zipped(files)


def outcome(path):
    try:
        describe_pack(path)
        pack = read_pack(path)
    except GameError as error:
        check_is_clear(str(error))
        return "refused"
    for problem in pack.problems:
        check_is_clear(problem)
    for image in pack.textures.values():
        assert image.side in (16, 32, 64, 128)
        assert image.frames.shape[1:] == (image.side, image.side, 4)
        assert max(image.animation.at(12345)[:2]) < len(image.frames)
    return "partly" if pack.problems else "whole"


def check_is_clear(message):
    assert 10 < len(message) < 250, message
    assert message.isprintable(), message


def main(folder, count, seed="1"):
    memory = psutil.Process().memory_info().vms + MORE_MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    rng = random.Random(int(seed))
    path = Path(folder) / "fuzzed.zip"  # the one that failed is left here
    outcomes = collections.Counter()
    for _ in range(int(count)):
        path.write_bytes(damaged_pack(rng))
        outcomes[outcome(path)] += 1
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
