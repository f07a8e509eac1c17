"""The explorer: khaki, a satchel and a sun helmet."""

from ..unfolding import Outfit

OUTFIT = Outfit(
    "s=8a5638 S=74452c p=9c5c44 m=5e2c26 w=ffffff e=2e1c14 h=1f1816 c=eee2bd C=d6c69a "
    "k=cdb074 K=ad8f56 g=6d7d3f G=57662f l=74462a L=54311e r=d8402f y=f0c645",
    {
        "head": """
            hhhhhhhh hhhhhhhh h h S
            hhhhhhhh hhhhhhhh h
            hssssssh shhhhhhh h
            ssssssss sshhhhhh h
            swessews sshShhhh h
            spssssps sssSshhh h
            sssmmsss sssssshh h
            SssssssS SSSSSSSS S
        """,
        "crown": "cccccccc c c cccCCccc \n cccccccc c c \n lllyylll l l",
        "brim": "C C C c K",
        "button": "C",
        "satchel": "llll l \n LyyL L \n LLLL L",
        "torso": """
            klrssrkk kkkk kkrrrrlk
            kllrrkkk kkkk kkkrrllk
            kkllrkkk kkkk kkkkllkk
            KKkllkKK kkkk kkkllkkk
            kykKllyk kkkk kkllkkkk
            kkkKkllk kkkk kllkkkkk
            kkkKkkll kkkk llkkkkkk
            kkkKkkkl kkkk lkkkkkkk
            KKKKKKKK KKKK KKKKKKKK
            LLLyyLLL LLLL LLLLLLLL
            gggggggg gggg gggggggg
            gggGGggg gggg gGGggGGg
        """,
        "arm": """
            kkkk kkkk
            kkkk krrk
            kkkk kkkk
            KKKK KKKK
            cccc cccc
            SSSS SSSS
            ssss ssss
            ssss ssss
            llll lyyl
            ssss ssss
            ssss ssss
            SSSS SSSS
        """,
        "leg": """
            gggg gggg gggg
            gggg GGGg gggg
            gggg gygg gggg
            GGGG GGGG GGGG
            SSSS SSSS SSSS
            ssss ssss ssss
            cccc cccc cccc
            CCCC CCCC CCCC
            lccl llll llll
            llll llll llll
            lccl llll llll
            LLLL LLLL LLLL
        """,
    },
)
