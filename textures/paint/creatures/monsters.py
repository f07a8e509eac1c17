"""The zombie, the skeleton and its arrow, the spider and the blastcap."""

from ..unfolding import Outfit

_ZOMBIE = Outfit(
    "s=8fae84 S=72926f z=587558 k=1f2626 h=3d3a3f H=2d2a31 t=e8e2c4 r=94403f R=73303a c=c9b98f "
    "b=5c4c3c B=463a31 o=b59152 g=69b042 G=468a38 y=e8ff5a",
    {
        "head": """
            hhshhhHh hhhhhhhh hhhhHhhh hhhHhhhh z
            hsssshsh hshhHhhh hhhhhhHh hHhhhssh
            szzsSsSs sssshhhh hHhhshhh hhhhhsSh
            zkkzszzs ssSsshhH hhssSshh hhHhhhhh
            zkkzskks ssSSsssh hsssssSh
            szzSSsss sssssSss ssSsssss
            sktkktks Ssssssss sssssSss
            SSkkkSSS SSSzSSSS SSzSSSSS
        """,
        "eyes": ".yy..... .yy..y..",
        "sprout": "gg... Ggg.g ..GgG ..G..",
        "torso": """
            rrSssSrr rrrr rrrrrrrr r b
            rrrSSrrr rrrr rrrrrRrr
            cccccccc cccc cccccccc
            rrrrrrRr rrRr rrSsrrrr
            rRrrrSsr rrrr rSsssrrr
            ccccStts cccc ccsScccc
            rrrrSzzS rrrr rrrrrrRr
            rrRrrtts rRrr rrrrrrrr
            cccccSsc cccc cccccccc
            RrrrrrrR RrrR RrrrrrrR
            oooBoooo oooo oooooooo
        """,
        "rags": "RrRR.RrR RrRR RRrRRrRR . . \n R.R...R. .R.R R.RR.R.R \n ..R..... .... ...R....",
        "arm": """
            rrr
            rrr
            ccc
            rRr
            RsR
            sss
            sSs
            sss
            zkz
            sss
            sss
            SsS
            zSz
        """,
        "leg": """
            bbbb bbbb bbbb
            bbbb bBbb bbbb
            bbBb bbbb bBbb
            bbbb bbbb bbbb
            bSsb bbbb bbbb
            bssb bbBb bbbb
            bbbb bbbb bbBb
            BbBB BbBB BBbB
            BsSB sBsS SBsB
            ssss ssss ssss
            sSss ssSs ssss
            zSzS SSSS SSSS
        """,
    },
)

_SKELETON = Outfit(
    "w=ece6d2 v=d6ceb6 W=b0a792 k=1d1a26 p=54407e P=3d2f60 q=6d56a0 i=7af0ff",
    {
        "head": """
            vwwwwWwv wwwwwwwv vwwwwwwv wwwwwwww W
            wwwwWwww wwwwwwwv wwwwwwww wwwwwWww
            wkkwwkkw wwwwwwwv wwWwwwww wwwwwwWw
            kkkwwkkk wwwwwwvv wwwWwwww wwwwwwww
            wkkwwkkw wwWWwwvv vwwwwwwv
            vwwkkwwv vwwWvvvW vvwwwwvv
            WwWwwWwW WvvWWWWW WWvvvvWW
        """,
        "eyes": "..i..i.. ........",
        "jaw": "kwkkwk kwkWWW W k W \n vwwwwv vvvvvW W",
        "ribs": """
            wwwwwwww wwww wwwwwwww v .
            ...vv... .... ...vv...
            wwwwwwww wwww wwwwwwww
            ...vv... .... ...vv...
            vwwvvwwv vvvv vwwwwwwv
            ........ .... ...vv...
            vvw..wvv vvvv vvvvvvvv
        """,
        "spine": "v \n W",
        "arm": "w \n w \n v \n v \n v \n w \n W \n v \n v \n v \n w \n wW",
        "leg": "w \n v \n v \n v \n v \n w \n W \n v \n v \n v \n v \n w",
        "foot": "wv",
        "hips": "wwvvww www \n wkvvkw wvw \n WvWWvW WWW",
        "scarf": "qpqqpq \n pPppPp",
        "cape": """
            pppppppp pqpppqpp pqpPpqpP pqpPpppP pppPpppP pPpPpPpP
            pPpppPpp pPp.pPpp PPp.pPPp P.PPPP.P P.P.PP.P ..P..P..
        """,
    },
)

_SPIDER = Outfit(
    "b=3d3348 B=2b2436 l=55476a o=d98a2e O=a85c24 t=e9dfc6 r=ff2a30 R=ff7a5a",
    {
        "body": "blbb \n bbbl \n bbbb \n BbBb \n BBBB",
        "head": "blbbbblb blbbl \n bbbbbbbb bbbbb \n bbbbbbbb bbblb \n b b \n b bB \n B B",
        "eyes": "..r..r.. r......r .Rr..rR. .rr..rr.",
        "abdomen": """
            b blbbblbbblb bblbOOblbb b B
            b bbbObbbObbb bbbbbbbbbb
            b bbOobbOobbl blbbbbbblb
            b lbbOblbObbb bbbbbbbbbb
            b bbbbbbbbbbb bbbbllbbbb
            b bblbbblbbbb bbbBllBbbb
            B BbBbBbBbBbB BbBbBBbBbB
            B BBBBBBBBBBB BBBBBBBBBB
        """,
        "abdomen.top": """
            bblboobblb bbbbOObbbb blbbbbbblb bbbOooObbb bbOobboObb lbbbbbbbbl
            bbbboobbbb bbOooooObb bOobbbboOb bbbblbbbbb blbbbbblbb
        """,
        "fang": "ll \n tt \n t.",
        "leg_1": "bblbbbbOo b oObbbblbb bblbbbbOo BBBBBBBOO",
        "shin_1": "obbblbOObbBB B BBbbOOblbbbo obbblbOObbBB obbblbOObbBB",
    },
)

_BLASTCAP = Outfit(
    "r=e2452a o=f26a2e R=b52f26 w=fff1d6 W=ecd2a8 s=eadfc2 S=cfbf9e z=a8957a k=2b1c1e y=ffb224 "
    "Y=fff08a g=8a5a48 G=c79a78 b=7a5c44",
    {
        "cap": """
            rrwwrrrrrrrwwwrr rrrrrwwwrrrrrrww
            rwwwwrrrorrwwWrr rorrwwwwWrrorrwW
            rrWWrrrwwrrrrrrr rrrrrWWWrrrrrrrr
            RRRRRRRWWRRRRRRR RRRRRRRRRRRWWRRR
        """,
        "cap.top": """
            rrowwrrorrrorwwr rrrwwrrrrorrrwwr orrrrrorrrrrrrro rrorrrrrwwrrorrr wwrrrorrwwrrrrww
        """,
        "cap.bottom": """
            RRRRRRRRRRRRRRRR RGgGgGgGGgGgGgGR RgGgGgGggGgGgGgR RGgGgGgGGgGgGgGR
            RgGgGgGggGgGgGgR RGgGgGgGGgGgGgGR RgGgGgGggGgGgGgR RGgGgGgGGgGgGgGR
            RGgGgGgGGgGgGgGR RgGgGgGggGgGgGgR RGgGgGgGGgGgGgGR RgGgGgGggGgGgGgR
            RGgGgGgGGgGgGgGR RgGgGgGggGgGgGgR RGgGgGgGGgGgGgGR RRRRRRRRRRRRRRRR
        """,
        "dome": """
            ooooowwooooo owwoooooowoo
            orrowwwwrroo wwwWrororrro
            wrrrwwwWrrrw rWWrrrrwwrrr
            WrrrrWWrrrrW rrrrrrrwWrrr
        """,
        "dome.top": """
            ooooowwooooo owwooooooooo owwwoooowwoo oowoooowwwwo ooooooooWWoo oooooRRooooo
            wooooRRooooo ooooooooooww oowwoooooooo owwwwoooowoo ooWWoooooooo ooooowwooooo
        """,
        "head": """
            zzzzzzzz zzzzzzzz zzzzzzzz
            SSSSSSSS SSSSSSSS SSSSSSSS
            kkSssSkk sSssSssS sSssSssS
            kkksskkk sSssssss sSssssss
            kkkSSkkk ssssSsss ssssSsss
            skksskks ssssSsss ssssSsss
            ssssssss sSssssSs sSssssSs
            sskkkkss sSssssSs sSssssSs
            sksSSsks ssssssss ssssssss
            ssssssss ssssssss ssssssss
        """,
        "eyes": ".y....y. .Yy..yY. ........",
        "gape": "yYYy yYYy",
        "stalk": "wwwwwwww \n wWwwWwWw \n SzSSzSzS \n ssssssss \n sSssSssS \n SzSSSzSS",
        "leg": "S \n S \n S \n zbz \n b",
        "arm": "s \n s \n s \n S",
        "wick": "k \n b \n k",
        "ember": "y",
    },
)

_ARROW = Outfit(
    "b=a67c48 f=b9bcc6 F=7d808e w=f6f2e8 r=d5443c",
    {
        "shaft": "b",
        "point": "..F fff ..F",
        "flat_point": "FfF .f. .f.",
        "vane": ".wrw wwr. .wrw",
        "flat_vane": "w.w rrr www .w.",
    },
)

OUTFITS = {
    "zombie": _ZOMBIE,
    "skeleton": _SKELETON,
    "spider": _SPIDER,
    "blastcap": _BLASTCAP,
    "arrow": _ARROW,
}
