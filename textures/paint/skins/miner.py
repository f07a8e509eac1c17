"""The miner: a bright vest, a red beard and a hard hat with a lamp."""

from ..unfolding import Outfit

OUTFIT = Outfit(
    "s=e3a67c S=cc8d66 d=a8836c m=6e2c20 w=ffffff e=3d6b35 h=c2551f H=9e3f16 y=f7c928 Y=d9a018 "
    "o=f57a1c O=d45f12 z=e6ecee g=555b68 G=434854 j=38394a J=2c2c3a l=8a5c32 L=3f2c20 i=fff6c8",
    {
        "head": """
            HHHHHHHH HHHHHHHH H H H
            hhhhhhhh hhhhhhhh h
            hssssssh shhhhhhh h
            sHHssHHs sshhhhhh h
            swessews sshShhhh h
            hdsSSssh shhSshhh h
            hhhhhhhh hhhhssHH H
            HhhmmhhH hhHHSSSS S
        """,
        "crown": "y y y \n Y Y Y",
        "brim": "Y Y Y y Y",
        "ridge": "Y",
        "lamp": "i G G",
        "torso": """
            oohhhhoo gggg ooggggoo
            ozHhhHzo gggg ozoooozo
            ozgHHgzo gggg ozoooozo
            ozoggozo gggg ozoooozo
            ozoggozo oooo ozoooozo
            oooggooo oooo oooooooo
            zzzggzzz zzzz zzzzzzzz
            oooggooo oooo oooooooo
            OOOGGOOO OOOO OOOOOOOO
            LLLzzLLL LllL LLLLLLLL
            jlljjjjj jllj jjjjjjjj
            jjjJJjjj jjjj jjjjjjjj
        """,
        "arm": """
            gggg
            gggg
            gggg
            gGGg
            gggg
            GGGG
            ssss
            sdss
            LLLL
            llll
            llll
            llll
        """,
        "leg": """
            jjjj jjjj jjjj
            jjjj jjjj jjjj
            jjjj jjjj jjjj
            jjjj jjjj jjjj
            jggj jjjj jjjj
            jggj jjjj JJJJ
            jjjj jjjj jjjj
            zzzz zzzz zzzz
            JJJJ JJJJ JJJJ
            LLLL LLLL LLLL
            gggg gLLL LLLL
            GGGG GLLL LLLL
        """,
    },
)
