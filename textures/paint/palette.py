"""Every colour, in ramps from dark to light: shadows lean cool and highlights lean warm."""

Colour = tuple[int, int, int, int]
Ramp = tuple[Colour, ...]


def ramp(codes: str) -> Ramp:
    """Parses RRGGBB or RRGGBBAA codes."""
    channels = (bytes.fromhex(code.ljust(8, "f")) for code in codes.split())
    return tuple((r, g, b, a) for r, g, b, a in channels)


# Ground covers whole hillsides, so its steps are small.
STONE = ramp("787880 828288 8e8d90 989798 a4a2a0")
DIRT = ramp("714c39 815a3f 8f6645 9b714b a87e55 a48b70")
SAND = ramp("dbc28a e2cb93 ead69e f0dfaa f5e6b4")
SNOW = ramp("d9e4f4 e2ebf8 ecf3fb f5f9fd ffffff")
CLAY = ramp("9097ad 99a1b4 a1a9ba aab1c0 b5bbc7")
GRAVEL = ramp("68626b 777178 888285 999391 aaa39e bdb6ac")
FLINT = ramp("847267 938172 a5927f b5a38c")
MOSS = ramp("3f6a31 4b7a33 588836 66963b 79a744 92bb52")
PODZOL = ramp("553a24 634427 714e2a 82592d 966733 ab7a3c")
MYCELIUM = ramp("5d4f63 6c5d72 786880 85748c 95839b b3a2b5")
MUD = ramp("3f3533 483c38 51443e 5b4d45 68594f 7b7069")
RED_SAND = ramp("b65d2e bf6632 c87038 d17c41 dc8e50")
GRANITE = ramp("85605a 946a60 a07467 ab7f6f b98e7b c6a595")
ANDESITE = ramp("70777b 7a8184 848a8b 8e9493 9ca19e b0b3ad")
CALCITE = ramp("c6c7cc d2d3d4 dddddb e7e6e1 f1efe9 fcfaf4")
TUFF = ramp("53574f 5e6258 696c61 737669 808273 92927f")
DRIPSTONE = ramp("6b5247 7c6050 8b6e5a 997c64 a98c70 c0a584")
PACKED_ICE = ramp("7ea6e2 89b1e9 94bbef a1c6f4 b5d5f9 d6ebfe")
TERRACOTTA = ramp("955640 9b5b43 a16147 a7674b af7052")
ORANGE_TERRACOTTA = ramp("ad5726 b45d29 ba632c c06a31 c87439")
YELLOW_TERRACOTTA = ramp("c38d33 c99437 cf9b3c d4a243 dbac4e")
WHITE_TERRACOTTA = ramp("cdb2a0 d3b9a6 d9c0ac dec6b2 e5cfbb")
BROWN_TERRACOTTA = ramp("54372b 5a3b2d 604030 664533 6e4c38")

ROCK = ramp("51515c 605f68 747379 858487 959494 a6a4a1 bab7b0")
BRICK = ramp("7a3a35 914336 a54f3a b55c41 c46c4b d38159")
MORTAR = ramp("a68d7e bba693")
SANDSTONE = ramp("b99c68 c9ae77 d6bd85 dfc991 e8d59f f2e3b4")
BEDROCK = ramp("1e1d26 2d2c36 3e3d47 51505a 68666e 838085")
OBSIDIAN = ramp("100c1e 19122c 23183c 32214f 4a2f6e 7a54a6")

DIORITE = ramp("9d9c9f b2b1b3 c4c3c3 d2d1cf e0dfdb f1efe9")
QUARTZ = ramp("d3cabf ddd6cc e7e1d9 eeeae3 f5f2ec fdfbf7")
SLATE = ramp("23232b 2e2e37 393942 45454d 515159 5f5e65 706f74")
PRISMARINE = ramp("2f5f5c 3a726b 478679 549887 63a995 76bba5 92d0b9")
IRONWORK = ramp("2a2c36 434754 676c7c")

COAL = ramp("1c1b25 2b2a35 3f3f4b 61626f")
IRON = ramp("8d5f4b bd8564 dfab85 f7d8b8")
GOLD = ramp("a86a1c e0a125 fad344 fff6ad")
DIAMOND = ramp("1a7f96 2dbcc9 6eeae2 e0fff8")
# The last two shades are verdigris.
COPPER = ramp("8f4526 c7652f ec8f4c ffc790 35927c 62c9a5")
LAPIS = ramp("1b2a78 2443ae 3768dc 74a2f7 f2d264")
REDSTONE = ramp("7a1220 bb1a22 f0352c ff9c80")
EMERALD = ramp("0e6b3c 17a04c 3fdc70 c2ffcb")
AMETHYST = ramp("4f3389 6644a6 7f59c2 9a73d8 bb98ec ecd6ff")

OAK_BARK = ramp("4a3422 5d4229 705030 815f38 947043")
OAK = ramp("7a5632 9a7141 ad834b ba9054 c69e60 d4b072")
BIRCH_BARK = ramp("3c3739 6b6461 bfbcb4 d8d5ca e7e4d8 f4f1e6")
BIRCH = ramp("a48b5c c2aa74 d2bc85 dcc891 e5d39f efe1b4")
SPRUCE_BARK = ramp("33231f 422d24 523829 62432f 755238")
SPRUCE = ramp("472e22 5e3f2a 6f4b30 7b5636 88623e 987148")
JUNGLE_BARK = ramp("43331c 554121 665028 775f30 8a713b")
JUNGLE = ramp("7d4f36 9c6746 ae7751 bb845c c79268 d5a57a")
ACACIA_BARK = ramp("7d4a31 534c49 655d57 766d64 887e72 9b9182")
ACACIA = ramp("853f24 a34f2a b65d30 c36936 d0783f de8d4f")
CHERRY_BARK = ramp("301c26 40242e 4f2d36 5f383f 744749 a0776c")
CHERRY = ramp("b0706e c98c86 d89f97 e2aea4 ebbdb2 f4d0c4")
DARK_OAK_BARK = ramp("251a12 302115 3b2919 47321e 553d26")
DARK_OAK = ramp("2c1c11 3c2715 472f19 52371e 5e4124 6e4f2e")
TIMBERS = {
    "oak": OAK,
    "birch": BIRCH,
    "spruce": SPRUCE,
    "jungle": JUNGLE,
    "acacia": ACACIA,
    "cherry": CHERRY,
    "dark_oak": DARK_OAK,
}
# Pairs of shade and light (red, blue, green, tan), then paper and the back of the shelf.
BOOKS = ramp("8f3437 b94c41 324f82 4a72ab 34684a 52915c 96672f c4934a ecd9a8 33231f")

BIRCH_LEAF = ramp("4b7334 5e8a39 74a142 8cb64e a9cb63")
SPRUCE_LEAF = ramp("1f4439 295440 346647 437a50 59905c")
STEM = ramp("2f6b33 428a38 62aa44")
POPPY = ramp("3a1c2b 9c1f2e d3302f f0553b ff8a5c")
DANDELION = ramp("c97f16 eda81c fbcd2c ffe659 fff7a8")
CORNFLOWER = ramp("342f86 3a51c2 4f7be8 7ba7fa bcd7ff")
TWIG = ramp("654227 875c32 a97c45")
BLOSSOM = ramp("c4638f de82a8 efa1bf f9bfd3 ffe0e9 ffe9a6")
DAISY = ramp("d9961e fbd234 b9c2d6 e2e7ee ffffff")
ALLIUM = ramp("63309a 8544bd a862d9 c98bee ebc4fc")
ORCHID = ramp("1c5fb4 2590dc 43bcf2 92e2fc fff6c4")
CACTUS = ramp("2a5a31 356e35 43833a 549842 6bac4d")
SPINE = ramp("c9c283 f3ebb8 e2608e ff9db8")
CANE = ramp("4d8034 69a040 89bd52 aad46c d9e69c")
LILY = ramp("1f5a33 2b7238 38883d 4b9e45 6db857")
RED_CAP = ramp("7c1c2a ad242d d8362f f05c42 fff1dc")
BROWN_CAP = ramp("5e3f2e 7f573a 9e7149 b98d5d d4ae7c")
STALK = ramp("a08c78 cfbfa4 efe4cb")
GLOW_CAP = ramp("136c8f 18a0bd 2fd3e0 82f5f0 e4fffa")
GLOW_STALK = ramp("44768c 79b3bf b7e6e2")
VINE = ramp("2c5130 3b6b33 50883a 6ca545 93c258")
BERRY = ramp("c9641a f59a22 ffc946 fff6bd")

KELP = ramp("46571f 617023 808a28 a2a331 c4b940 e6d672")
SEAGRASS = ramp("17614a 1f7f52 2f9e5a 4fbb66 8ad97f")
PICKLE = ramp("3b6428 55862e 76a838 9dca4c d3f77e f6ffd6")
TUBE_CORAL = ramp("1f3494 274bbb 3168dc 4a8df0 78b8ff c4ecff")
BRAIN_CORAL = ramp("a53a76 c64d8a e0669f f285b2 fca9c7 ffd9e0")
BUBBLE_CORAL = ramp("55228c 712dab 903dc8 b058df cf87f1 f5d2ff")
FIRE_CORAL = ramp("8c1d35 b02536 d1343a ea5140 fa8150 ffc77d")
HORN_CORAL = ramp("b0771d cc9621 e2b42b f1cf3e fbe46c fff8bb")

MAGMA_CRUST = ramp("26100e 1a1112 231718 2e2020")
MAGMA_CRACKS = ramp("4e160c 84230c bf420e ea7a1a")
FLAME = ramp("f07820 ffab2e ffd95a fff8cf")
STICK = ramp("4a3028 6f4b30 7f5a34 a67c48 ba9054")
LAVA = ramp("b52c14 d34312 e95f13 f78119 fda92b ffd35a")
GLOWSTONE = ramp("8f5a2b b87a33 dda044 f4c25b ffdf86 fff6c8")
SEA_LANTERN = ramp("4a8f96 6fb3b0 97d3c8 bbe8dc dcf7ec f8fffa")
DYNAMITE = ramp("74161c a3201f c62f24 dd4430 f06a48")
LABEL = ramp("2b2230 c9b893 ebe0c2 faf4e0 5c5058")
STEEL = ramp("34343f 757887 9a9daa c2c5cc eef0f2")
HOLLOW = ramp("44454f 53555f 5d5f6b 676a76")
CLEAR_WATER = ramp("1f4fa8 2c6ad0 4a92ea a4d4ff")
MISSING = ramp("1b1420 f02bd6 ffffff")

CHEST = ramp("4a2f1c 6e4622 8f5e28 a46f2f b58038 c69446")
TOOL_HEADS = {
    "wooden": ramp("4a3028 8a6238 b88d50 dbb676"),
    "stone": ramp("3a3a44 6b6b73 8e8d90 b4b2ae"),
    "iron": ramp("4b4d5a a2a6b2 d5d8de ffffff"),
    "diamond": ramp("0f4f63 22a9bb 55e3dc ccfff6"),
}
ORANGE_RUBBER = ramp("5c2410 a8431a d9601e f5842b ffb25c")
BLUE_RUBBER = ramp("0e2f4a 17557a 1f78a3 2c9cc4 6cd0e8")
YELLOW_PAINT = ramp("6b4412 c08418 e6ad22 fad344 fff6ad")
HOSE = ramp("16161e 3b3d49 5d6170 9599a8")
LENS = ramp("1d4f7c 5fb4e6 a6e2fa ffffff")
RED_FRUIT = ramp("4d1220 931c2a bd2630 e23c38 ff9c8a")
SCALES = ramp("1c2c40 41678a 5b8cab 8fb8cc dcecee")
ROAST = ramp("3d2214 7a4420 a2622a c88b42 ecc482")
DRIED = ramp("1a2214 2f3d1e 475627 6b7638")
CHARCOAL = ramp("1d1714 332923 4a3c31 6d5a47")
HEART = ramp("2a0c14 931c2a c81f30 f5333c ffd0c8")
LEATHER = ramp("3d2114 7d4526 a05f34 c4844c")
STRING = ramp("4b4d5a a9adbb d9dce4 ffffff")
IVORY = ramp("5c5346 b9ae96 e0d8c2 fdfaee")
EGGSHELL = ramp("5e4630 c2a27a dcc29a f0dfbc fffaea")
PORK = ramp("5a2230 c2566a e07c86 f29c9c ffc9c0")
RED_MEAT = ramp("451018 8a1f2a ad2c32 cf4440 ec7a68")
POULTRY = ramp("5e3630 c98c7c e2aa94 f4c8ae ffe8d4")
FAT = ramp("c9a9a0 ecd2c4 fff4e6")
CRACKLING = ramp("b98a4c e0b870 f8e4b0")
ROT = ramp("2e1c1a 5e3a2c 7f4e38 9c6a48")
STRAW = ramp("5c3f14 a67c24 cfa236 e8c454 fbe68c")
TUBER = ramp("4d3419 8f6a36 b98f4c d6b068 ecd294")
SPONGE = ramp("4a2a16 8f5428 b87438 e6dac4 fffaf0")

WET_SOIL = ramp("38241c 432c21 4e3426 593c2a 654630 6e5a4a")
SPROUT = ramp("35702e 468a34 5ba43a 78bd46 a0d65e")
RIPE_WHEAT = ramp("94702a b58a2e d2a63a eac654 fce890")
POTATO_BLOSSOM = ramp("8a6fc0 fbd234 cdb8ee f6f0ff")
BLAZE = ramp("d8401a f2701c ffa428 ffd552 fff6c0")

ICE = ramp("86b4eebe 93bff3be a0caf6be b9dbfac4 e0f2ffd0")

# The pane, a glint, then the frame's shade and light.
GLASS = ramp("00000000 f2fcfe 96c3d2 d3edf2")

_DYE_NAMES = (
    "white light_gray gray black brown red orange yellow "
    "lime green cyan light_blue blue purple magenta pink"
)
_DYE_COLOURS = ramp(
    "eceeef a3a4a2 565b61 24242b 7d5233 c0302e ef8422 f5ca33 "
    "86c833 4f7f2a 1f9aa3 56b4e6 3650bd 8239b8 c94fbe f295b3"
)
DYES = dict(zip(_DYE_NAMES.split(), _DYE_COLOURS, strict=True))

# Greys, which the game multiplies by a biome's tint.
GRASS = ramp("a4a4a4 b9b9b9 c8c8c8 d7d7d7 e7e7e7")
BLADE = ramp("a0a0a0 b8b8b8 d0d0d0 e8e8e8")
LEAF = ramp("8c8c8c ababab c8c8c8 e2e2e2 fafafa")
WATER = ramp("b6b6b6af bdbdbdaf c6c6c6af d8d8d8af eeeeeeb4")

GRASS_TINT, FOLIAGE_TINT, WATER_TINT = ramp("7fbf4f 5fa83a 3a7fd0")
