"""The names of the benchmarks, apart from their code so that the command line starts quickly."""

USUAL_SCENES = ("generate", "mesh", "frame", "start", "edit", "flood", "tnt", "reef", "save")
SCENES = (
    *USUAL_SCENES,
    "first_start",
    "wheel_start",
    "smooth",
    "pack",
    "fill",
    "scripting",
    "hoard",
    "crowd",
    "server",
    "flight",
    "scale",
    "endurance",
    "luanti",
)
