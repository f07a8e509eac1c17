"""The diver: a wetsuit, and a starfish in the hair."""

from ..unfolding import Outfit

OUTFIT = Outfit(
    "s=c98d62 S=b57850 p=dd8672 m=9c4a44 w=ffffff e=1d6f7a h=33203a H=4d3155 "
    "n=1f3558 N=182844 t=1fb8b0 T=6fe6d4 o=ff7f50 O=ffc08a z=d8e2ea",
    {
        "head": """
            hhhhhhhh hhhhhhhh h h S
            hhhhhhhh hhhhhhhh h
            hhssssss shhhhhhh h
            hsssssss sshhhhhh h
            swessews sssShhhh h
            spssssps sssShhhh h
            sssmmsss ssssshhh h
            SssssssS SSSSSShh h
        """,
        "hair": """
            hHHhhHHh hHHhhHHh hHHhhHHh hhHhhHhh .
            hhhhhhhh hhhHHhhh hhhHHhhh hHhhhhHh
            hhh....h hhhhhhhh hhhhhhhh
            h....... ..hhhhhh hHhhhhHh
            ........ ....hhhh hhhhhhhh
            ........ ....hhhh hhhhhhhh
            ........ ......hh .hhhhhh.
            ........ ........ ........
        """,
        "bun": "hHHh \n hhhh \n oooo",
        "starfish": ".o. . .o. \n oOo . ooo \n o.o . o.o",
        "torso": """
            nnNssNnn nnnn nnnzznnn
            tnnNNnnt tttt tnnzznnt
            ttnnnntt tttt ttnzzntt
            TttttttT TTTT TttzzttT
            nTttttTn nnnn nTtzztTn
            nnTttTnn nnnn nnTooTnn
            nnnTTnnn nnnn nnnnonnn
            nnnnnnnn nnnn nnnnnnnn
            Nnnnnnnn NnnN NnnnnnnN
            ooozzooo oooo oooooooo
            NnnnnnnN NnnN NnnnnnnN
            nnnNNnnn nnnn nnnnnnnn
        """,
        "arm": """
            tttt tttt
            tttt tttt
            TTTT TTTT
            nnnn nttn
            nnnn nttn
            nnnn nttn
            nnnn nttn
            NNNN NttN
            oooo oooo
            ssss ssss
            ssss ssss
            SSSS SSSS
        """,
        "leg": """
            nnnn nttn nnnn
            nnnn nttn nnnn
            nnnn nttn nnnn
            nnnn nttn nnnn
            nttn nttn nnnn
            nTTn nttn NNNN
            nnnn nttn nnnn
            nnnn nttn nnnn
            NNNN NttN NNNN
            oooo oooo oooo
            ssss ssss ssss
            sSsS SSSS SSSS
        """,
    },
)
