"""Every colour, in ramps from dark to light: shadows lean cool and highlights lean warm."""

Colour = tuple[int, int, int, int]
Ramp = tuple[Colour, ...]


def ramp(codes: str) -> Ramp:
    """Parse RRGGBB or RRGGBBAA codes."""
    channels = (bytes.fromhex(code.ljust(8, "f")) for code in codes.split())
    return tuple((r, g, b, a) for r, g, b, a in channels)


# Ground covers whole hillsides, so its steps are small.
STONE = ramp("787880 828288 8e8d90 989798 a4a2a0")
DIRT = ramp("714c39 815a3f 8f6645 9b714b a87e55 a48b70")
SAND = ramp("dbc28a e2cb93 ead69e f0dfaa f6e8b9")
SNOW = ramp("d9e4f4 e2ebf8 ecf3fb f5f9fd ffffff")
CLAY = ramp("9097ad 99a1b4 a1a9ba aab1c0 b5bbc7")
GRAVEL = ramp("68626b 777178 888285 999391 aaa39e bdb6ac")
FLINT = ramp("847267 938172 a5927f b5a38c")
MOSS = ramp("3f6a31 4b7a33 588836 66963b 79a744 92bb52")

ROCK = ramp("51515c 605f68 747379 858487 959494 a6a4a1 bab7b0")
BRICK = ramp("7a3a35 914336 a54f3a b55c41 c46c4b d38159")
MORTAR = ramp("a68d7e bba693")
SANDSTONE = ramp("b99c68 c9ae77 d6bd85 dfc991 e8d59f f2e3b4")
BEDROCK = ramp("1e1d26 2d2c36 3e3d47 51505a 68666e 838085")
OBSIDIAN = ramp("100c1e 19122c 23183c 32214f 4a2f6e 7a54a6")

COAL = ramp("1c1b25 2b2a35 3f3f4b 61626f")
IRON = ramp("8d5f4b bd8564 dfab85 f7d8b8")
GOLD = ramp("a86a1c e0a125 fad344 fff6ad")
DIAMOND = ramp("1a7f96 2dbcc9 6eeae2 e0fff8")

OAK_BARK = ramp("4a3422 5d4229 705030 815f38 947043")
OAK = ramp("7a5632 9a7141 ad834b ba9054 c69e60 d4b072")
BIRCH_BARK = ramp("3c3739 6b6461 bfbcb4 d8d5ca e7e4d8 f4f1e6")
BIRCH = ramp("a48b5c c2aa74 d2bc85 dcc891 e5d39f efe1b4")
SPRUCE_BARK = ramp("33231f 422d24 523829 62432f 755238")
SPRUCE = ramp("472e22 5e3f2a 6f4b30 7b5636 88623e 987148")
# Pairs of shade and light (red, blue, green, tan), then paper and the back of the shelf.
BOOKS = ramp("8f3437 b94c41 324f82 4a72ab 34684a 52915c 96672f c4934a ecd9a8 33231f")

BIRCH_LEAF = ramp("4b7334 5e8a39 74a142 8cb64e a9cb63")
SPRUCE_LEAF = ramp("1f4439 295440 346647 437a50 59905c")
STEM = ramp("2f6b33 428a38 62aa44")
POPPY = ramp("3a1c2b 9c1f2e d3302f f0553b ff8a5c")
DANDELION = ramp("c97f16 eda81c fbcd2c ffe659 fff7a8")
CORNFLOWER = ramp("342f86 3a51c2 4f7be8 7ba7fa bcd7ff")
TWIG = ramp("654227 875c32 a97c45")

FLAME = ramp("f07820 ffab2e ffd95a fff8cf")
STICK = ramp("4a3028 6f4b30 7f5a34 a67c48 ba9054")
LAVA = ramp("b52c14 d34312 e95f13 f78119 fda92b ffd35a")
GLOWSTONE = ramp("8f5a2b b87a33 dda044 f4c25b ffdf86 fff6c8")
SEA_LANTERN = ramp("4a8f96 6fb3b0 97d3c8 bbe8dc dcf7ec f8fffa")
MISSING = ramp("1b1420 f02bd6 ffffff")

ICE = ramp("86b4eebe 93bff3be a0caf6be b9dbfac4 e0f2ffd0")

# The pane, a glint, then the frame's shade and light.
GLASS = ramp("00000000 f2fcfe 96c3d2 d3edf2")
RED_GLASS = ramp("d2343478 ff9a8a90 9c222ed8 e2524ad8")
BLUE_GLASS = ramp("3463dc78 9cc4ff90 2742a4d8 5486ecd8")
YELLOW_GLASS = ramp("f7d23278 fff7b890 cf9c1cd8 ffe25ed8")

# Greys, which the game multiplies by a biome's tint.
GRASS = ramp("a4a4a4 b9b9b9 c8c8c8 d7d7d7 e7e7e7")
BLADE = ramp("a0a0a0 b8b8b8 d0d0d0 e8e8e8")
LEAF = ramp("8c8c8c ababab c8c8c8 e2e2e2 fafafa")
WATER = ramp("b6b6b6af bdbdbdaf c6c6c6af d8d8d8af eeeeeeb4")

GRASS_TINT, FOLIAGE_TINT, WATER_TINT = ramp("7fbf4f 5fa83a 3a7fd0")
