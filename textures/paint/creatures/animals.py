"""The pig, the cow, the sheep, the chicken and the wolf."""

from ..unfolding import Outfit

_PIG = Outfit(
    "p=f4aea6 l=f9c0b6 P=e4938f r=ef8a8e n=f28f98 N=9c4656 k=33222c w=ffffff h=7a5250 s=f4aea6",
    {
        "body": """
            pppppppppp llllllsssslllp pllllllllp
            pppppppppp ppppppssssslpp ppppppsssp
            pppppppppp pppppppsssppps pppppssssp
            pppppppppp pppppppppppsss ppppppsspp
            pppppppppp ppsspppppppsss pppppppppp
            pppppppppp psssspppppppss pppppppppp
            pppppppppp ppssppppppPppp ppppPPpppp
            PppppppppP PppppPPPPPpppP PpppPPpppP
            PPPPPPPPPP PPPPPPPPPPPPPP PPPPPPPPPP
        """,
        "body.top": """
            pllllllllp pllllllllp plsslllllp pssssllllp plsslllllp slllllllls sslllllsss
            sslllllsss sllllllllp pllllllllp pllllssllp plllssslpp pllllllllp pllllllllp
        """,
        "head": """
            pllllsss lllllll pppppppp l P
            ppppssss ppppppp pppppppp
            pwkpskws ppppppp pppppppp
            pkkppkks ppppppp pppppppp
            rppppppr ppppppp pppppppp
            rrpppprr rpppppp pppppppp
            pppppppp ppppppp pppppppp
            PppppppP PPPPPPP PPPPPPPP
        """,
        "snout": "nnnn n n l \n NnnN n n \n nnnn r r",
        "ear": "pPp P P \n PrP P P \n PrP P P",
        "tail": ".PP. .P.P PPPP .P..",
        "front_leg": "ppp \n ppp \n ppp \n PPP \n hNh",
        "eyelids": ".pp.sss. .NN..NN.",
    },
)

_COW = Outfit(
    "w=f6f0e4 W=ddd3c4 b=a15c33 B=85472a n=f2b3a6 N=a85c5e m=e0958e k=2a1f26 e=ffffff h=4a3d3c "
    "o=f0dfae O=bfa572",
    {
        "body": """
            bbbwwwwwwbbb bbbbbwwwwwwbbbbbww wwwwwwwbbbbw
            bbwwwwwwwwbb bbbbbbwwwwbbbbbbbw wwwwwwbbbbbb
            bbwwwwwwwwbb bbbbbbwwwwbbbbbbbw wwwwwwbbbbbb
            bwwwwwwwwwwb bbbbBwwwwwwbbbbbBw bbwwwwwBbbBw
            wwwwwwwwwwww BbbBwwwwwwwwBbbBww bbbwwwwwBBww
            wwwwwwwwwwww wBBwwwwbbwwwwBBwww bbBwwwwwwwww
            wwwwwwwwwwww wwwwwwbbbbwwwwwwwb BBwwwwwwwwww
            wwwwwwwwwwww wwwwwbbbbbbwwwwwbb wwwwwwwwwwww
            WwwwwwwwwwwW WwwwwBbbbbBwwwwwBB WwwwwWWwwwwW
            WWWWWWWWWWWW WWWWWWBBBBWWWWWWWW WWWWWWWWWWWW
        """,
        "body.top": """
            wwwwwwwwwwww wwwwwwwwwwww bbwwwwwwwbbb bbbbwwwwbbbb bbbbbwwbbbbb bbbbwwwwbbbb
            bbwwwwwwwwbb wwwwwwwwwwww wwwwwbbwwwww wwwwbbbbwwww wwwwbbbwwwww wwwwwwwwwwww
            wwwwwwwwwwww bbwwwwwwwwbb bbbbwwwwbbbb bbbbbbbbbbbb bbbbbbbbbbbb bbbbwwwwbbbb
        """,
        "head": """
            bbbwwbbb bbbbbb bbbbbbbb bbbwwbbb W
            bbbwwwbb bbbbbb bbbbbbbb
            bekwwkeb bbbbbb bbbbbbbb
            bkkwwkkb bbbbbb bbbbbbbb
            bbwwwwbb bbbbbb bbbbbbbb
            bwwwwwwb bbbbbB bbbbbbbb
            wwwwwwww wbbbBB BBBBBBBB
            WWWWWWWW WWBBBB BBBBBBBB
        """,
        "muzzle": "nnnnnn nnn n n m \n nNnnNn nnn n \n nnnnnn nnn n \n mmmmmm mmm m",
        "neck": "b \n b \n b \n B \n W",
        "front_leg": "wwww \n wwww \n wwww \n wwww \n wbbw \n bbbb \n bbbb \n BBBB \n hhhh \n hhkh",
        "udder": "n \n m",
        "horn": "o \n o \n O",
        "ear": "bbb b b \n nnb B B",
        "tail": "w \n w \n W",
        "tuft": "bB \n Bb \n BB",
        "eyelids": ".bb..bb. .kk..kk.",
    },
)

# Its wool is all but white, since the game tints it.
_SHEEP = Outfit(
    "w=ffffff v=f1efec W=dedbd9 f=6b5750 F=574540 l=7d675e e=ffffff k=211a20 n=e39a9a s=ecc9b8 "
    "S=d9b09f h=342a2c",
    {
        "fleece": """
            wwvwww wwvwwwvw wwvwww wwvwww W
            wvWvww wvWvwwww wvWvww wvvwww
            wwwwwv wwwwwvWv wwwwwv wwwwvv
            vwwwvW vwwwwwvw vwwwvW wwwwwW
            wwvwww wwvwwwww wwvwww
            wvWvww wvWvwwvw wvWvww
            wwwwwv wwwwwvWv wwwwwv
            vwwwvW vwvwwwww vwwwvW
            wvvwvv vvWvvwvv wvvwvv
            vWWvvW vvvvWvvW vWWvvW
            WWWWWW WWWWWWWW WWWWWW
        """,
        "tail": "wwv \n wvw \n vWW",
        "topknot": "wwvwww \n vWwvWv",
        "cuff": "vwv \n wvw \n WvW",
        "body": "ssss \n svss \n ssss \n sssv \n ssss \n sSsS \n SSSS",
        "head": """
            ffffff ffffff f f F
            fllllf ffffff f
            ekllke ffffff f
            ekllke ffffff f
            fllllf ffffff f
            flnnlf fffffF f
            FlFFlF FFFFFF F
        """,
        "front_leg": "s \n s \n S \n f \n f \n f \n f \n F \n h",
        "ear": "fff f f \n nnf F F",
        "eyelids": "ff..ff kk..kk",
    },
)

_CHICKEN = Outfit(
    "w=fbf8f0 v=ebe5d8 W=d3cbbd t=ebe5d8 r=e23c38 R=b82a30 y=f7b733 Y=de8f22 k=2a1f26 c=ffe36a "
    "C=f5c842 p=fba98a",
    {
        "body": """
            wwwwww wwwwwww wwwwww w W
            wwwwww wwwwwww wwwwww
            wvwwvw wwwwwww wwvvww
            wwvvww wwwwwwv wvwwvw
            vwwwwv vwwwwvv vvvvvv
            WvvvvW WvvvvWW WWWWWW
        """,
        "head": """
            wwww wwww wwww
            kwwk kwww wwww
            wwww wwww wwww
            wwww pwww wwww
            vwwv vwvw wvwv
        """,
        "wing": "w wwwww v \n w wvwvv v \n v vwvWt W \n W WvWtt W",
        "tail": "t..t tt t..t . \n tttt tt tttt \n tvvt tv tvvt \n vwwv vv vwwv \n wwww ww wwww",
        "comb": "r rr.r r \n R RRRR R",
        "wattle": "r \n R",
        "beak": "y y y y Y",
        "leg": "y \n Y",
        "foot": ".y. yyy y.y",
        "chick": "c \n c \n c \n c \n cC \n C",
        "chick_head": "ccccc c c \n ckckc c c \n ccccc c c \n pcccp c c \n CcccC C C",
        "chick_wing": "c \n C \n C",
    },
)

_WOLF = Outfit(
    "g=a5a7b0 G=858794 d=666876 w=f4f1ea W=d8d4cf k=231e28 a=e0a636 e=ffffff n=e79a9e r=d5343a "
    "R=a52430 y=ffd83e x=ff3a20",
    {
        "body": """
            g dddddddd GddddG GddddG W
            g GdGGdGGd GGGGGG GGddGG
            g gGggGggG gggggg
            g gggggggg ggwwgg
            g WgWWgggg gwwwwg
            g WWWWWWgg gWWWWg
        """,
        "mane": """
            gggggggg GGdGdd GGGGGGGG GGddddGG W
            gggggggg gGGGGG gggggggg
            gwwwwwwg ggGgGG gggggggg
            wwwwwwww wgggGg gggggggg
            wwwwwwww wwgggg gggggggg
            wWwwwwWw wwwgWg WWWWWWWW
            WWWwwWWW WWWWWW WWWWWWWW
        """,
        "head": """
            GGGddGGG GGGGG G GGGddGGG W
            gekGGkeg gggGG G
            gkkggkkg ggggG g
            wwwggwww wwggg g
            wwwwwwww wwwgg g
            WwwwwwwW WwWWg g
        """,
        "snout": "wkkw ggg w wggw W \n wwww www w \n WddW ddW W",
        "ear": ".d. . .d. . \n GnG G GGG \n GnG G GGG",
        "tail": "g GdGGdGww w G W \n g gGgggWww w \n g gggWgWWW W",
        "tail.top": "www www GwG GdG GdG ddd GdG ddd",
        "front_leg": "g \n g \n g \n gW \n w \n w \n W",
        "collar": "r rR r r r \n r rR r \n r yR r",
        "tag": "y",
        "tongue": "n",
        "eyelids": ".gg..gg. .kk..kk.",
        "glare": ".xk..kx. .xx..xx.",
        "fangs": "e..e",
    },
)

OUTFITS = {
    "pig": _PIG,
    "spotted_pig": _PIG.recoloured("s=9a6f6c"),
    "cow": _COW,
    "black_cow": _COW.recoloured("b=4b4652 B=38343f k=15111a"),
    "sheep": _SHEEP,
    "chicken": _CHICKEN,
    "brown_chicken": _CHICKEN.recoloured("w=cf8443 v=b56a33 W=8f4f29 t=2f5a52 p=e8694f"),
    "wolf": _WOLF,
}
