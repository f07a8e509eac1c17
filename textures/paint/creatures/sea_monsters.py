"""The drowned and the guardian."""

from ..unfolding import Outfit
from .sea_animals import speckle

_DROWNED = Outfit(
    "s=7fb0ac S=5f908f z=456e72 k=122226 g=3f8a48 G=2a6238 n=34486a N=26344e c=b8c4b8 b=4c4438 "
    "B=38332c w=e4dcc8 o=e8845c y=9cfff0 Y=48c8c0",
    {
        "head": """
            gGggGggG gGggGggg gGggGgGg gGgggGgg z
            gsGssgsg sgGgggGg GgggGggg ggGggggG
            GzzsszzG ssgsGggg gGgggGgg gggGwggg
            gkkzzkks ssGssgGg ggGggggG GgggggGg
            skkzzkks ssSssgsg gsgGsgsg
            sSzSSzSw swssssSs sSgssGss
            ssSkkSss wwsssSss ssssssSs
            SSzkkzSS SSSzSSSS SSzSSSSS
        """,
        "eyes": ".yy..yy. .Yy..yY. ........ ...YY...",
        "weed": """
            gGggGggG gGggGggG gG.gGg.G gG.gGg.G g..gG..G g..gG..G G..g...g
            G..g...g g..G...g g..G...G ...g...G ...g.... ...G.... ...G....
        """,
        "torso": """
            nnSssSnn nnnn nnnnnnnn n b
            ccgSSccc cccc cccccccc
            nngnnnon nnNn nnnnNnnn
            ccGccooo cccc ccSscccc
            nnngnnon nnnn nSsssnnn
            cccgcccc cSsc ccsScccc
            nSsGnnnn nssn nnnnnwnn
            szSsccSc cccc ccccwwcc
            sSssnssS SnNs nNssnnNn
            SssSsSzS SsSS SsSSsSsS
            bbbwbbbb bbbb bbbbbbbb
        """,
        "arm": "nnn ccc nNn sNs sss sws wws sSs gss sgs ssG SsS zSz".replace(" ", "\n"),
        "leg": "bbbb bBbb bbbb bgbB bgbb BGbb BsBS ssSs swss ssss sSsg zSzG".replace(" ", "\n"),
    },
)


def _armour(x: float, y: float, z: float) -> str:
    """Old bronze, most of which has turned green."""
    wear = speckle(abs(x), y, z, 2) + speckle(x, y, z) / 2
    return "o" if wear > 1.25 else "v" if wear > 0.85 else "a" if wear > 0.3 else "A"


def _skull(x: float, y: float, z: float) -> str:
    if y < 7 and z > 2 and abs(x) < 4:
        return "r"
    if 9 < y < 12 and z > 8 and abs(x) > 2:
        return "k"
    if (y == 12.5 and z > 7) or (abs(x) < 1 and y > 9):
        return "o"
    is_a_seam = z == 6.5 or (abs(x) == 3.5 and y > 13) or (y == 8.5 and z > 6)
    return "k" if is_a_seam else _armour(x, y, z)


def _jaw(x: float, y: float, z: float) -> str:
    if y > 4:
        return "r" if abs(x) < 4 and z < 13 else "o"
    return "k" if z // 1 % 5 == 4 and z < 13 else _armour(x, y, z)


def _body(x: float, y: float, z: float) -> str:
    band = (z + abs(y - 8) // 2) // 1 % 4
    return "k" if band == 0 else "v" if band == 1 else _armour(x, y, z)


_GUARDIAN = Outfit(
    "a=3a5654 A=2a3e42 v=548476 o=a88448 k=10181c r=4a1420 t=84887c m=28484c y=a8fff0 Y=38d8c8 "
    "f=ff5a28 F=ffc060",
    {
        "fangs": """
            t.......t ........ ......... . .
            t...t...t t....... .........
            t.t.t.t.t t..t.... .........
            t.t.t.t.t t..t.t.t .........
            ttt.t.ttt tt.t.t.t .........
        """,
        "upper_fangs": """
            ttttttt ttttttt ....... . .
            t.t.t.t t.t.t.t .......
            t.t.t.t t.t.t.. .......
            t.....t ..t.... .......
        """,
        "crest": """
            ...o.............. ..om...o.......... .omm..om.......... ommm.omm...o......
            mmmmmmmm..om...... mmmmmmmmmomm...o.. mmmmmmmmmmmm..om.. mmmmmmmmmmmmmomm..
            mmmmmmmmmmmmmmmmm. mmmmmmmmmmmmmmmmmm
        """,
        "tail_fin": """
            ......oo ....oom. ..oomm.. .ommmooo ommoomm. oooommm.
            mmmmoooo ommmmm.. .omoomm. ..ommoo. ...oom.. .....oo.
        """,
        "fin": "...m.... .mmmoo.. mmoomm.. oommmmoo mmmooo.. oooo....",
        "rod": """
            ....aaaaa... ..aa.....aa. .a.........a .a.........a
            a..........o a........... a........... o...........
        """,
        "lure": "y",
        "flare": "fff \n fFf \n fff",
        "eye": "Yyy",
        "angry_eye": "fFF \n fff",
        "gills": "Y..Y..Y Y..Y..Y .Y..Y.. .Y..Y.. .Y.....",
        "gullet": ".fFFFFf. .ffFFff. ..ffff.. ..ffff.. ...ff... ...ff...",
    },
    {"skull": _skull, "jaw": _jaw, "body": _body},
)

OUTFITS = {"drowned": _DROWNED, "guardian": _GUARDIAN}
