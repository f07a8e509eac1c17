"""Birds, butterflies and the bat."""

from ..unfolding import Outfit

_ROBIN = Outfit(
    "b=8f6b48 B=5f4532 c=f07a34 w=f1e8d8 k=1f1a20 y=f2b93a",
    {
        "body": "c bbbbb b b w \n c cbBBB b \n w cwwww w",
        "head": "bbb bbb b b c \n kck kbb b \n ccc ccb b",
        "beak": "y",
        "tail": "B.B BBB bBb .b.",
        "wing": "BwBB... bbwBBB. bbbwBBB bbbbbB.",
        "legs": "y.y y.y",
    },
)

_BUTTERFLY = Outfit(
    "c=f58a1f l=ffc04a k=33242a w=ffffff",
    {"body": "k", "wing": ".kk... kclk.. cllck. ccck.. cccck. clllck .clcwk ..kkk."},
)

_BAT = Outfit(
    "b=6b5145 B=4d3a36 m=54414f M=3a2d3a n=d69a94 y=ffd27a",
    {
        "body": "b \n b \n B",
        "head": "bbbb b b \n bbbb b b \n BnnB B B",
        "ears": "B....B Bn..nB",
        "eyes": "y..y",
        "wing": "m..m mmmM mmmM mmmM BBBB",
        "wing_tip": "m.... mm.M. mmMm. mMmmM BBBB.",
    },
)

OUTFITS = {
    "robin": _ROBIN,
    "bluebird": _ROBIN.recoloured("b=4a8fe0 B=2d5cb0 c=f3b48a y=4a4450"),
    "goldfinch": _ROBIN.recoloured("b=f2cf35 B=33303a c=ffe45e y=e8955a"),
    "dove": _ROBIN.recoloured("b=eef0f4 B=aab2c2 c=ffffff w=ffffff"),
    "orange_butterfly": _BUTTERFLY,
    "blue_butterfly": _BUTTERFLY.recoloured("c=3a86f0 l=8fdcff k=20285a"),
    "yellow_butterfly": _BUTTERFLY.recoloured("c=ffe45e l=fffbd0 k=b58a2a"),
    "bat": _BAT,
}
