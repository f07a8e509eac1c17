"""Makes files of each format, with no help from the game's own NBT."""

import gzip
import io
import struct

import numpy as np
import pynbt

from voxelsea.world.formats.reading import decode_schematic
from voxelsea.world.formats.schematics import GAP

_SCALARS = {
    np.int8: pynbt.TAG_Byte,
    np.int16: pynbt.TAG_Short,
    int: pynbt.TAG_Int,
    float: pynbt.TAG_Double,
    str: pynbt.TAG_String,
    bytes: pynbt.TAG_Byte_Array,
}


def _tag(value):
    if isinstance(value, dict):
        return pynbt.TAG_Compound({key: _tag(own) for key, own in value.items()})
    if isinstance(value, list):
        tags = list(map(_tag, value))
        return pynbt.TAG_List(type(tags[0]) if tags else pynbt.TAG_Compound, tags)
    if isinstance(value, np.ndarray):
        array = pynbt.TAG_Long_Array if value.itemsize == 8 else pynbt.TAG_Int_Array
        return array(value.tolist())
    return _SCALARS[type(value)](value)


def nbt(root):
    file = io.BytesIO()
    pynbt.NBTFile(name="", value={key: _tag(own) for key, own in root.items()}).save(file)
    return gzip.compress(file.getvalue(), compresslevel=1, mtime=0)


def read(root):
    return decode_schematic(root if isinstance(root, bytes) else nbt(root))


def cells_of(schematic):
    """The state in each cell that is no gap, by x, y and z."""
    return {
        (x, y, z): schematic.palette[index].removeprefix("minecraft:")
        for (y, z, x), index in np.ndenumerate(schematic.cells)
        if schematic.palette[index] != GAP
    }


def xyz(cell):
    return dict(zip("xyz", cell, strict=True))


def state(text):
    name, _, rest = text.rstrip("]").partition("[")
    properties = dict(pair.split("=") for pair in rest.split(",") if pair)
    return {"Name": f"minecraft:{name}"} | ({"Properties": properties} if properties else {})


def region(position, size, palette, indices, entities=()):
    bits = max(2, (len(palette) - 1).bit_length())
    number = sum(int(index) << bits * nth for nth, index in enumerate(indices))
    data = number.to_bytes(-(-bits * len(indices) // 64) * 8, "little")
    return {
        "Position": xyz(position),
        "Size": xyz(size),
        "BlockStatePalette": list(map(state, palette)),
        "BlockStates": np.frombuffer(data, "<i8"),
        "TileEntities": list(entities),
    }


def litematica(*regions, data_version=3953):
    named = {f"region {number}": own for number, own in enumerate(regions)}
    return {"Version": 6, "MinecraftDataVersion": data_version, "Regions": named}


def structure(size, blocks, entities=None, data_version=3953):
    """`blocks` has the state in each cell that is listed."""
    palette = list(dict.fromkeys(blocks.values()))
    listed = [
        {"pos": list(cell), "state": palette.index(name)}
        | ({"nbt": entities[cell]} if cell in (entities or {}) else {})
        for cell, name in blocks.items()
    ]
    states = list(map(state, palette))
    return {"DataVersion": data_version, "size": list(size), "palette": states, "blocks": listed}


def _sides(size):
    return {key: np.int16(n) for key, n in zip(("Width", "Height", "Length"), size, strict=True)}


def mcedit(size, blocks, entities=()):
    """`blocks` has the id and the data value in each cell that is not air."""
    width, height, length = size
    planes = np.zeros((2, height, length, width), np.uint8)
    for (x, y, z), pair in blocks.items():
        planes[:, y, z, x] = pair
    ids, data = map(np.ndarray.tobytes, planes)
    tags = {"Materials": "Alpha", "Blocks": ids, "Data": data, "TileEntities": list(entities)}
    return _sides(size) | tags


def sponge(size, palette, indices, entities=(), data_version=3953):
    """Of version 3."""
    blocks = {
        "Palette": {f"minecraft:{name}": number for number, name in enumerate(palette)},
        "Data": bytes(indices),
        "BlockEntities": list(entities),
    }
    tags = {"Version": 3, "DataVersion": data_version, "Blocks": blocks}
    return {"Schematic": _sides(size) | tags}


def _packed(value):
    if isinstance(value, dict):
        return _packed(len(value)) + b"".join(map(_packed, sum(value.items(), ())))
    if isinstance(value, str):
        return _packed(len(value)) + value.encode()
    return value if isinstance(value, bytes) else struct.pack("<i", value)


def vox(*chunks):
    """Each chunk is a list of its name and then its numbers, bytes and attributes."""

    def chunk(name, contents, children=b""):
        return (
            name.encode() + struct.pack("<ii", len(contents), len(children)) + contents + children
        )

    children = b"".join(chunk(name, b"".join(map(_packed, rest))) for name, *rest in chunks)
    return b"VOX " + _packed(150) + chunk("MAIN", b"", children)


def model(size, voxels):
    """Two chunks. Each voxel is its x, y, z and colour."""
    return ["SIZE", *size], ["XYZI", len(voxels), np.array(voxels, np.uint8).tobytes()]


def transform(number, child, frame=None, attributes=None, layer=0):
    return ["nTRN", number, attributes or {}, child, -1, layer, 1, frame or {}]


def group(number, *children):
    return ["nGRP", number, {}, len(children), *children]


def shape(number, model_number):
    return ["nSHP", number, {}, 1, model_number, {}]
