"""The player's models: one for each skin, and one for each piece of gear that shows."""

import functools
import zlib

from voxelsea.render.models.box_model import Box, BoxModel
from voxelsea.render.models.skeleton import Bone, Skeleton

LEG_TEXELS = 12
SKELETON = Skeleton(
    0.058,  # which puts the eyes at the height of the camera
    Bone("hips", (0, 0, 0)),
    Bone("torso", (0, 0, 0), "hips"),
    Bone("head", (0, 12, 0), "torso"),
    Bone("right_arm", (-6, 10, 0), "torso"),
    Bone("left_arm", (6, 10, 0), "torso"),
    Bone("right_leg", (-2, 0, 0), "hips"),
    Bone("left_leg", (2, 0, 0), "hips"),
    Bone("right_fin", (-2, -11.5, 2), "right_leg"),
    Bone("left_fin", (2, -11.5, 2), "left_leg"),
)
RIGHT_HAND = (-6, 1, 0)  # the middle of the fist

# Limbs are a little thinner than they are said to be, or their faces would z-fight the torso's.
RIGHT_ARM = Box("arm", "right_arm", (-8, 0, -2), (4, 12, 4), -0.04)
_BODY = (
    Box("head", "head", (-4, 12, -4), (8, 8, 8)),
    Box("torso", "torso", (-4, 0, -2), (8, 12, 4)),
    RIGHT_ARM,
    Box("arm", "left_arm", (4, 0, -2), (4, 12, 4), -0.04),
    Box("leg", "right_leg", (-4, -12, -2), (4, 12, 4), -0.02),
    Box("leg", "left_leg", (0, -12, -2), (4, 12, 4), -0.02),
)
_ACCESSORIES = {
    "diver": (
        Box("hair", "head", (-4, 12, -4), (8, 8, 8), 0.35),
        Box("bun", "head", (-2, 19, -6), (4, 3, 4)),
        Box("starfish", "head", (2, 18, 4), (3, 3, 1)),
    ),
    "sailor": (
        Box("band", "head", (-4, 19, -4), (8, 1, 8), 0.4),
        Box("cap", "head", (-5, 20, -5), (10, 2, 10)),
        Box("pompom", "head", (-1, 22, -1), (2, 1, 2), 0.2),
        Box("beard", "head", (-3, 10, 3), (6, 3, 2), -0.2),
    ),
    "explorer": (
        Box("crown", "head", (-4, 19, -4), (8, 3, 8), 0.3),
        Box("brim", "head", (-5, 18, -6), (10, 1, 12)),
        Box("button", "head", (-1, 22, -1), (2, 1, 2)),
        Box("satchel", "torso", (0, 0, 2), (4, 3, 1), -0.1),
    ),
    "miner": (
        Box("crown", "head", (-4, 19, -4), (8, 2, 8), 0.5),
        Box("brim", "head", (-5, 18, -5), (10, 1, 11), -0.15),
        Box("ridge", "head", (-1, 21, -4), (2, 1, 8), 0.1),
        Box("lamp", "head", (-1, 19, 4.4), (2, 2, 1), 0.15, glows=True),
    ),
    "farmer": (
        Box("crown", "head", (-4, 19, -4), (8, 3, 8), 0.2),
        Box("brim", "head", (-7, 18, -7), (14, 1, 14), -0.15),
        Box("braid", "head", (-5, 9, 2), (2, 6, 2), -0.2),
        Box("braid", "head", (3, 9, 2), (2, 6, 2), -0.2),
    ),
    "robot": (
        Box("display", "head", (-3, 13, 3.1), (6, 5, 1), glows=True),
        Box("ear", "head", (-5, 14, -1), (1, 3, 2)),
        Box("ear", "head", (4, 14, -1), (1, 3, 2)),
        Box("aerial", "head", (-0.5, 19.5, -0.5), (1, 3, 1), -0.15),
        Box("bulb", "head", (-1, 22, -1), (2, 2, 2), -0.2, glows=True),
    ),
}
_GEAR: dict[str, tuple[Box, ...]] = {
    "diving_mask": (
        Box("visor", "head", (-4, 14, 4), (8, 4, 1), 0.08),
        Box("strap", "head", (-4, 15.5, -4), (8, 1, 8), 0.45),
        Box("snorkel", "head", (5, 12.5, 3), (1, 11, 1)),
        Box("mouthpiece", "head", (-1, 12.5, 4), (7, 1, 1)),
    ),
    "air_tank": (
        Box("tank", "torso", (-4, 1, -6), (4, 9, 4), -0.15),
        Box("tank", "torso", (0, 1, -6), (4, 9, 4), -0.15),
        Box("valve", "torso", (-3, 9.5, -5), (6, 2, 2), -0.3),
        Box("harness", "torso", (-4, 0, -2), (8, 12, 4), 0.2),
    ),
    "flippers": (
        Box("boot", "right_leg", (-4.1, -11.8, -2), (4, 2, 4), 0.2),
        Box("boot", "left_leg", (0.1, -11.8, -2), (4, 2, 4), 0.22),
        Box("blade", "right_fin", (-5, -12.1, 2), (5, 1, 7), -0.15),
        Box("blade", "left_fin", (0, -12.1, 2), (5, 1, 7), -0.15),
    ),
}
_ARMOUR: dict[str, tuple[Box, ...]] = {
    "helmet": (
        Box("helmet", "head", (-4, 12, -4), (8, 8, 8), 0.75),
        Box("crest", "head", (-1, 20.5, -4), (2, 1, 8), 0.3),
    ),
    "chestplate": (
        Box("cuirass", "torso", (-4, 2, -2), (8, 10, 4), 0.6),
        Box("pauldron", "right_arm", (-8, 7, -2), (4, 5, 4), 0.7, mirrored=True),
        Box("pauldron", "left_arm", (4, 7, -2), (4, 5, 4), 0.7),
    ),
    "leggings": (
        Box("belt", "torso", (-4, 0, -2), (8, 2, 4), 0.42),
        Box("greave", "right_leg", (-4, -9, -2), (4, 9, 4), 0.3, mirrored=True),
        Box("greave", "left_leg", (0, -9, -2), (4, 9, 4), 0.33),
    ),
    "boots": (
        Box("boot", "right_leg", (-4, -11.5, -2), (4, 4, 4), 0.55, mirrored=True),
        Box("boot", "left_leg", (0, -11.5, -2), (4, 4, 4), 0.58),
        Box("toe", "right_leg", (-4, -12, 2.4), (4, 2, 1)),
        Box("toe", "left_leg", (0, -12, 2.4), (4, 2, 1)),
    ),
}
_MATERIALS = ("leather", "iron", "diamond")
_GEAR |= {f"{made}_{piece}": boxes for made in _MATERIALS for piece, boxes in _ARMOUR.items()}
HELMETS = frozenset(f"{made}_helmet" for made in _MATERIALS)
HELMETED = 1  # the flag of a player whose hat and hair would poke through a helmet
_BELOW_HELMETS = ("beard", "satchel", "braid", "display")


def _skin(name: str) -> BoxModel:
    accessories = [
        box if box.name in _BELOW_HELMETS else box._replace(unless=HELMETED)
        for box in _ACCESSORIES[name]
    ]
    return BoxModel(name, SKELETON, (*_BODY, *accessories))


SKINS = {name: _skin(name) for name in _ACCESSORIES}
GEAR = {item: BoxModel(item, SKELETON, boxes) for item, boxes in _GEAR.items()}


@functools.lru_cache(maxsize=256)
def skin_of(choice: str, player_name: str) -> str:
    """Returns the chosen skin. For any other text, the name picks the same one on every machine."""
    if choice in SKINS:
        return choice
    return list(SKINS)[zlib.crc32(player_name.encode(errors="replace")) % len(SKINS)]
