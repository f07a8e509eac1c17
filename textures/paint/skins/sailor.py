"""The sailor: a striped shirt, a white beard and a cap with a pompom."""

from ..unfolding import Outfit

OUTFIT = Outfit(
    "s=f0b894 S=dda07e p=e8867a m=a8524c w=f8f8f4 W=dde2e8 e=2a62b8 g=d5d5d2 G=aeb0b4 "
    "b=2a55a5 n=1d2c55 N=16213f r=dc3238 R=a82230 y=f2c440 k=2a2428",
    {
        "head": """
            GGGGGGGG GGGGGGGG GGGGGGGG G g
            gssssssg gggggggg gggggggg
            ssssssss sggggggg gggggggg
            sggssggs ssgggggg gggggggg
            swessews ssgSgggg gGggGggG
            gssppssg sggSsGgg GGGGGGGG
            gggggggg gggsssss ssssssss
            gggmmggg ggggSSSS SSSSSSSS
        """,
        "band": "nnnyynnn n n",
        "cap": "w w w w W \n W W W",
        "pompom": "r",
        "beard": "ggmmgg g g \n gGggGg g g \n GggggG G G",
        "torso": """
            nnwsswnn nnnn nnnnnnnn
            wnnwwnnw wwww nwnnnnwn
            bbrrrrbb bbbb nwwwwwwn
            wwwRRwww wwww nnnnnnnn
            bbrbbrbb bbbb bbbbbbbb
            wwwwwwww wwww wwwwwwww
            bbbbbbbb bbbb bbbbbbbb
            wwwwwwww wwww wwwwwwww
            bbbbbbbb bbbb bbbbbbbb
            WWWWWWWW WWWW WWWWWWWW
            nynnnnyn nnnn nnnnnnnn
            nnnnnnnn nnnn nnnnnnnn
        """,
        "arm": """
            wwww wwww
            wwww wwww
            bbbb bbbb
            wwww wwww
            bbbb bbbb
            WWWW WWWW
            SSSS SSSS
            ssss ssss
            ssss ssss
            nnnn nyyn
            ssss ssss
            SSSS SSSS
        """,
        "leg": """
            nnnn nnnn nnnn
            nnnn nnnn nnnn
            nnnn nnnn nnnn
            nnnn nNnn nnnn
            nnnn nNnn nnnn
            nNNn nnnn nnnn
            nnnn nnnn nnnn
            nnnn nnnn nnnn
            NNNN NNNN NNNN
            wwww wwww wwww
            kyyk kkkk kkkk
            kkkk kkkk kkkk
        """,
    },
)
