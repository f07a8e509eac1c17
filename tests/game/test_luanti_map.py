import struct
import zlib

import numpy as np

from tests.support import sql
from voxelsea.game.bench.luanti_map import write_map


def node_at(path, x, y, z):
    """The name, light and param2 of one of Luanti's nodes, as its format describes them."""
    position = (z >> 4) * 16777216 + (y >> 4) * 4096 + (x >> 4)
    ((data,),) = sql(path, "SELECT data FROM blocks WHERE pos = ?", position)
    nodes, metadata = zlib.decompressobj(), zlib.decompressobj()
    planes = nodes.decompress(data[6:])
    metadata.decompress(nodes.unused_data)
    rest, names = metadata.unused_data[8:], {}
    (count,), rest = struct.unpack(">H", rest[:2]), rest[2:]
    for _ in range(count):
        number, length = struct.unpack(">HH", rest[:4])
        names[number], rest = rest[4 : 4 + length].decode(), rest[4 + length :]
    index = (z & 15) * 256 + (y & 15) * 16 + (x & 15)
    name = names[np.frombuffer(planes, ">u2", 4096)[index]]
    return name, planes[8192 + index], planes[12288 + index]


def test_luanti_gets_the_same_blocks_and_light_with_z_mirrored(flat, tmp_path):
    flat("setblock -3 64 5 oak_log", "fill -9 61 2 -7 63 4 water", "fill -8 61 3 -8 62 3 kelp")
    path = tmp_path / "map.sqlite"
    write_map(path, flat.grid, [(-1, 0)])
    assert node_at(path, -3, 64, -6)[0] == "default:tree"
    assert node_at(path, -3, 64, -5) == ("air", 15, 0)
    assert node_at(path, -3, 63, -5) == ("default:dirt_with_grass", 0, 0)
    assert node_at(path, -8, 62, -4) == (
        "default:water_source",
        flat.grid.light((-8, 62, 3)) >> 12,
        0,
    )
    assert node_at(path, -8, 60, -4) == ("default:sand_with_kelp", 0, 32)
