"""The robot: steel, with a display for a face."""

from ..unfolding import Outfit

OUTFIT = Outfit(
    "a=c3ccd6 A=9aa5b4 l=e4eaf0 d=4a5262 D=333946 k=0c1c26 c=4fe8f0 v=8a5cd0 V=6a42ac "
    "r=f0483c y=ffd040 g=58d868",
    {
        "head": """
            llllllll llllllll llllllll a A
            aAAAAAAa aaaaaaaa aaaaaaaa
            adddddda aaaaaaaa adddddda
            adddddda aaaaaaaa aaaaaaaa
            adddddda aaaaaaaa adddddda
            adddddda aaaaaaaa aaaaaaaa
            adddddda adaaaada aaaaaaaa
            AAAAAAAA AAAAAAAA AAAAAAAA
        """,
        "display": """
            kckkck k k
            kckkck
            kkkkkk
            ckkkkc
            kcccck
        """,
        "ear": "v \n v \n V",
        "aerial": "d",
        "bulb": "r",
        "torso": """
            llddddll llll llddddll
            aaaaaaaa aaaa aaaaaaaa
            avvvvvva aaaa aAAyyAAa
            avrvvrva aaaa aAyddyAa
            avrrrrva adda aAyddyAa
            avvrrvva aaaa aAAyyAAa
            aVVVVVVa adda aAAAAAAa
            aygcaada aaaa aaaaaaaa
            AAAAAAAA AAAA AAAAAAAA
            DdDdDdDd DdDd DdDdDdDd
            vvvvvvvv vvvv vvvvvvvv
            VVVVVVVV VVVV VVVVVVVV
        """,
        "arm": """
            vvvv vvvv
            vvvv vyyv
            VVVV VVVV
            dddd dddd
            DDDD DDDD
            dddd dddd
            llll llll
            aaaa acca
            aaaa aaaa
            AAAA AAAA
            dddd dddd
            dDdD dDDd
        """,
        "leg": """
            dddd
            DDDD
            dddd
            DDDD
            llll
            ayya
            aaaa
            aaaa
            aaaa
            AAAA
            vvvv
            VVVV
        """,
    },
)
