"""Armour as it is worn. Each material has the same drawings, in its own colours."""

from .unfolding import Outfit

_MATERIALS = {
    "leather": "l=c08a52 m=a56c3c d=85522d k=5a3620 t=e8cf98",
    "iron": "l=f0f2f5 m=c6cad3 d=9b9fad k=626676 t=d9a83c",
    "diamond": "l=ccfff6 m=5fdfda d=2db2c0 k=17708a t=fff6ad",
}
_PIECES = {
    "helmet": {
        "helmet": """
            mllmmmmm mllmmmmm mllmmmmm lmmmmmmd .
            dddttddd dtddddtd ddtddtdd
            k..kk..k kmmmmmmd mmmmmmmd
            ........ .dmmmmmd mmmmmmmd
            ........ .dmtmmmd mmmmmmmd
            d......d ddmmdddd dddddddd
            k......k kkk..kkk kkkkkkkk
            ........ ........ ........
        """,
        "crest": "t d d lm k",
    },
    "chestplate": {
        "cuirass": """
            dk....kd dddd dddddddd dk....kd .
            mmk..kmm mmmm mllmmmmd
            mllkkmmd mmmm mlmmmmmd
            mlmmmmmd mmmm mmmddmmd
            mmmttmmd mmmm mmmddmmd
            mmmttmmd dttd mmmddmmd
            dmmmmmdd mmmm dmmmmmdd
            kddddddk kddk kddddddk
            mlmmmmmd mmmm mmmmmmmd
            kkkkkkkk kkkk kkkkkkkk
        """,
        "pauldron": """
            llmm llmm mmll lmmm .
            mmmd mttm dmmm
            dddd dddd dddd
            mmmd mmmm dmmm
            kkkk kkkk kkkk
        """,
    },
    "leggings": {
        "belt": "kkkttkkk kkkk kkkkkkkk . d \n dddttddd dddd dddddddd",
        "greave": """
            mlmm mmmd mmmd . .
            mlmm mmmd mmmd
            mmmm mmmd mmmd
            dddd dddd dddd
            dlld mtmd kkkk
            dmmd dddd dddd
            mmmm mmmd mmmd
            mlmm mmmd mmmd
            kkkk kkkk kkkk
        """,
    },
    "boots": {
        "boot": """
            llll llll llll . k
            dddd dtdd dddd
            mmmm mmmd mmmd
            kkkk kkkk kkkk
        """,
        "toe": "mllm m m l \n kkkk k k",
    },
}

OUTFITS = {
    f"{material}_{piece}": Outfit(colours, drawings)
    for material, colours in _MATERIALS.items()
    for piece, drawings in _PIECES.items()
}
