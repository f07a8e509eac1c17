"""The farmer: dungarees, braids and a straw hat."""

from ..unfolding import Outfit

OUTFIT = Outfit(
    "s=f6cba4 S=e3b088 p=f0988a m=c25a54 w=ffffff e=3f8a45 h=8a4a22 H=6d3618 t=ecca6a T=d1a848 "
    "r=d5443c R=a82f30 c=f3a08c b=4a7fc4 B=3863a2 y=ffd83e g=4d9a48 G=357036",
    {
        "head": """
            hhhhhhhh hhhhhhhh hhhhhhhh h S
            hhhhhhhh hhhhhhhh hhhhhhhh
            hhhsshhh hhhhhhhh hhhHHhhh
            hssssssh hhhhHhhh hhhHHhhh
            swessews shhhhHhh hHhHHhHh
            spssssps shhhhhhh hhhHHhhh
            sssmmsss shhhhhhh hhhhhhhh
            SssssssS SShhHHHH HHSSSSHH
        """,
        "crown": "tTttTtwt tT tT tT \n ttTttwyw Tt Tt Tt \n rrrrrrwr r r",
        "brim": "T T T tttT TTTt \n T T T tTtt TtTT",
        "braid": "hH \n Hh \n hH \n Hh \n yy \n hh",
        "torso": """
            rbrssrbr rRrR rbrRrRbR
            cbcrcrbr crcr cbbrcbbr
            rbrRrRbR rRrR rRbbbbrR
            cybbbbyr crcr crcbbrcr
            rbbbbbbR rRrR rRbbbbrR
            cbBBBBbr crcr cbbbbbbr
            bbBbbBbb bybb bbbbbbbb
            bbBBBBbb bbbb bbbbbbbb
            bbbbbbbb bbbb bbbbbbbb
            BbbbbbbB bBbb bBBbbBBb
            bBbbbbBb bBbb bBBbbBBb
            bbbBBbbb bBbb bbbbbbbb
        """,
        "arm": """
            rRrR
            crcr
            rRrR
            crcr
            rRrR
            wwww
            SSSS
            ssss
            ssss
            ssss
            ssss
            SSSS
        """,
        "leg": """
            bbbb bBbb bbbb
            bbbb bBbb bbbb
            bbbb bBbb bbbb
            bbbb bBbb bbbb
            bttb bBbb bbbb
            bttb bBbb bbbb
            BBBB BBBB BBBB
            GGGG GGGG GGGG
            gggg gggg gggg
            gggg gggg gggg
            gggg gggg gggg
            GGGG GGGG GGGG
        """,
    },
)
