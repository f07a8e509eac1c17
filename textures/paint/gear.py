"""Diving gear as it is worn, in the colours of its icons."""

from .unfolding import Outfit

MASK = Outfit(
    "o=f5842b O=d9601e l=a6e2fa k=3b3d49 y=fad344",
    {
        "visor": """
            oooooooo o .
            ol....lo o
            o......o o
            OOOOOOOO O
        """,
        "strap": ". k k . .",
        "snorkel": "y \n y \n o \n o \n o \n o \n o \n k \n o \n o \n O",
        "mouthpiece": "kkOOOOO O O",
    },
)

AIR_TANK = Outfit(
    "y=fad344 Y=e6ad22 l=fff6ad k=3b3d49 z=9599a8",
    {
        "tank": """
            yllY
            ylyY
            kkkk
            ylyY
            ylyY
            ylyY
            kkkk
            yyyY
            YYYY
        """,
        "valve": "zkzzkz z",
        "harness": """
            .k....k. .... .k....k. .k....k. .
            .k....k. .... .k....k.
            .k....k. .... .k....k.
            .z....z. .... .k....k.
            .k....k. .... .k....k.
            .k....k. .... .k....k.
            .k....k. .... .k....k.
            kkkzzkkk kkkk kkkkkkkk
            ........ .... ........
            ........ .... ........
            ........ .... ........
            ........ .... ........
        """,
    },
)

FLIPPERS = Outfit(
    "b=2c9cc4 B=1f78a3 l=6cd0e8 k=3b3d49",
    {
        "boot": "k k k \n B B B",
        "blade": "l B B BbBbB BbBbB",
    },
)
