"""The commands of Minecraft and WorldEdit that this game lacks, and what to use in their place."""

from voxelsea.world.base.errors import GameError

_MINECRAFTS = {
    "advancement achievement": "guide lists what you have found",
    "attribute bossbar dialog enchant experience xp": "",
    "ban-ip pardon-ip": "use /ban and /pardon",
    "data blockdata entitydata": "use /block, /entities, /sign or /item",
    "datapack": "use /mods and /reload",
    "debug jfr perf": "F3 shows how fast the game runs",
    "effect": "to see in the dark, use /set brightness 1, or /gamemode spectator",
    "fillbiome": "biomes come from the world's recipe",
    "forceload": "only what is within simulation_distance of a player moves",
    "function schedule return": "'voxelsea run WORLD SCRIPT' runs a file of commands",
    "locatebiome": "write: locate biome NAME",
    "loot": "use /give or /item",
    "particle playsound stopsound random stopwatch test fetchprofile transfer version": "",
    "place": "import pastes a build from a file, and locate finds a structure",
    "publish": "open the world to friends from the pause menu",
    "recipe": "every recipe is known from the start",
    "replaceitem": "use /item replace",
    "save-off save-on": "a world always saves itself; 'voxelsea worlds backup' copies one",
    "scoreboard tag team trigger setidletimeout worldborder": "",
    "spectate": "use /gamemode spectator, and /tp",
    "teammsg tm tellraw title": "use /say or /msg",
    "testfor testforblock testforblocks": "use /execute if",
    "toggledownfall": "use /weather",
    "whitelist": "only those with the invite can join; see invite and ban",
}
_WORLDEDITS = {
    "//brush brush br //br size mask material range": "/give sphere_brush, or use /sculpt",
    "//tool tool none repl cycler tree deltree farwand lrbuild floodfill info": "",
    "// superpickaxe sp toggleeditwand toggleplace //placement": "",
    "//curve": "//line draws a straight one",
    "//deform //generate //g //gen //calc //eval //solve cs //cs": "",
    "//forest //flora forestgen pumpkins //feature //structure": "plant saplings, or use import",
    "//gmask gmask": "//replace takes a mask, and so does -m",
    "//restore restore snapshot": "use undo, rollback or //regen, or restore a backup",
    "//setbiome //generatebiome biomelist biomeinfo": "block says which biome a cell is in",
    "//fast //limit //timeout //perf //reorder //update //world //drawsel //trim": "",
    "//searchitem searchitem": "Tab completes the name of a block or an item",
    "chunkinfo listchunks delchunks worldedit we": "",
}
_ESSENTIALS = {  # the plugin that most servers have
    "gm gmc gms gmsp": "use /gamemode",
    "spawn sethome warp setwarp back": "use home and waypoint",
    "speed": "use set flight_speed",
    "top": "use ascend",
}
_BY_PROGRAM = {"Minecraft": _MINECRAFTS, "WorldEdit": _WORLDEDITS, "Essentials": _ESSENTIALS}
_ADVICE = {
    name: (program, advice)
    for program, table in _BY_PROGRAM.items()
    for names, advice in table.items()
    for name in names.split()
}


def lack_of(name: str) -> GameError | None:
    """The error for a command that is known only elsewhere."""
    if name not in _ADVICE:
        return None
    program, advice = _ADVICE[name]
    return GameError(f"this game does not have {program}'s {name}; {advice}".removesuffix("; "))
