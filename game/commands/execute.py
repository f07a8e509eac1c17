"""Minecraft's `execute`, which runs a command as others, from elsewhere, or on a condition."""

import math
from collections.abc import Callable
from dataclasses import replace

from voxelsea.game.commands.arguments import ArgumentReader, bare_command, split
from voxelsea.game.commands.building.patterns import parse_mask
from voxelsea.game.commands.context import CommandContext, Place, Reply
from voxelsea.game.commands.playing.places import biome_named
from voxelsea.game.commands.playing.teleports import angles_toward, read_focus
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.player.surroundings import check_position
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import cell_of, column_of
from voxelsea.world.content.block_types import AIR
from voxelsea.world.grid.region import Region
from voxelsea.world.physics.shelter import roof_at

USAGE = (
    "execute as|at TARGET ..., "
    "execute positioned X Y Z ..., "
    "execute positioned|rotated as TARGET ..., "
    "execute positioned over world_surface ..., "
    "execute rotated YAW PITCH ..., "
    "execute facing X Y Z ..., "
    "execute facing entity TARGET eyes|feet ..., "
    "execute align xyz|xz|y ..., "
    "execute anchored eyes|feet ..., "
    "execute in overworld ..., "
    "execute if|unless block X Y Z MASK ..., "
    "execute if|unless blocks BOX X Y Z all|masked ..., "
    "execute if|unless entity TARGET ..., "
    "execute if|unless biome X Y Z BIOME ..., "
    "execute run COMMAND ..."
)
_STEPS = ("as", "at", "positioned", "rotated", "facing", "align", "anchored", "in", "if", "unless")
_TESTS = ("block", "blocks", "entity", "biome")
_HEIGHTMAPS = ("world_surface", "motion_blocking")
_LACKING = ("store", "on", "summon", "score", "data", "predicate", "items", "function", "loaded")
_NOT_FOR_OTHERS = ("tick", "hold", "screenshot", "perspective")  # they are the sender's own
_MOST_RUNS = 512


def execute(
    context: CommandContext,
    args: ArgumentReader,
    run_line: Callable[[CommandContext, str], Task[Reply | None]],
) -> Task[Reply]:
    """Each step turns every context into any number of others. The command runs in each."""
    contexts = [replace(context, run_at=context.place)]
    words = [args.text(), *args.rest()]
    while words and contexts:
        if words[0].lower() != "run":
            contexts, words = yield from _step_all(contexts, words)
            continue
        line = " ".join(words[1:])
        name, *words = split(line) or [""]
        name = bare_command(name)
        if name in ("", *_NOT_FOR_OTHERS):
            raise GameError(f"execute cannot run {quoted(name)}")
        if name != "execute":  # another's steps go on from here, so that one limit holds for all
            return (yield from _run_all(contexts, line, run_line))
    if "run" in map(str.lower, words):
        return Reply("Nothing matched, so nothing was run", {"ran": 0})
    return Reply("The test passed" if contexts else "The test failed", {"passed": bool(contexts)})


def _run_all(
    contexts: list[CommandContext],
    line: str,
    run_line: Callable[[CommandContext, str], Task[Reply | None]],
) -> Task[Reply]:
    """It fails only if every run does."""
    replies = []
    errors = []
    for context in contexts:
        try:
            replies.append((yield from run_line(context, line)) or Reply(""))
        except GameError as error:
            errors.append(error)
    if not replies:
        raise errors[0]
    text = replies[-1].text
    if len(contexts) > 1:
        text = f"Ran it {len(replies)} of {len(contexts)} times. The last: {text}"
    return Reply(text, replies[-1].data | {"ran": len(replies)})


def _step_all(
    contexts: list[CommandContext], words: list[str]
) -> Task[tuple[list[CommandContext], list[str]]]:
    """Takes the first step of some words in each context. Returns what follows of both."""
    following: list[CommandContext] = []
    for context in contexts:
        args = context.reader(words, "execute STEP... run COMMAND; see help execute")
        following += yield from _step(context, args)
        if len(following) > _MOST_RUNS:
            raise GameError(f"execute runs a command at most {_MOST_RUNS} times; add a limit")
    return following, args.rest()


def _step(context: CommandContext, args: ArgumentReader) -> Task[list[CommandContext]]:
    step = _read_word(args, "step", _STEPS)
    if step == "as":
        return [replace(context, run_as=target) for target in context.matching(args.text())]
    if step in ("if", "unless"):
        holds = yield from _test(context, args)
        return [context] if holds == (step == "if") else []
    places = yield from _places(context, step, args)
    return [replace(context, run_at=place) for place in places]


def _read_word(args: ArgumentReader, kind: str, choices: tuple[str, ...]) -> str:
    if word := args.optional(*_LACKING):
        raise GameError(f"this game's execute has no {word}; choose from {', '.join(choices)}")
    return args.choice(kind, choices)


def _places(context: CommandContext, step: str, args: ArgumentReader) -> Task[list[Place]]:
    """Where a step moves or turns the command to."""
    place = context.place
    if step == "at" or (step in ("positioned", "rotated") and args.optional("as")):
        targets = context.matching(args.text())
        if step == "positioned":
            return [place._replace(position=own.position) for own in targets]
        if step == "rotated":
            return [place._replace(yaw=own.yaw, pitch=own.pitch) for own in targets]
        return [Place(own.position, own.yaw, own.pitch, place.lift) for own in targets]
    x, y, z = place.position
    match step:
        case "positioned" if args.optional("over"):
            args.choice("heightmap", _HEIGHTMAPS)
            yield from load_around([column_of(place.position)])
            top = roof_at(context.grid, *cell_of(place.position)[::2]) + 1
            place = place._replace(position=(x, top, z))
        case "positioned":
            place = place._replace(position=args.point(), lift=0)
            check_position(place.position)
        case "rotated":
            place = place._replace(yaw=args.number(place.yaw) % 360, pitch=args.number(place.pitch))
            if not -360 <= place.pitch <= 360:
                raise GameError("the pitch must be a number from -360 to 360")
        case "facing":
            yaw, pitch = angles_toward((x, y + place.lift, z), read_focus(context, args))
            place = place._replace(yaw=yaw, pitch=pitch)
        case "align":
            place = _aligned(place, args.text().lower())
        case "anchored":
            actor = context.actor if args.choice("anchor", ("eyes", "feet")) == "eyes" else None
            place = place._replace(lift=actor.eye[1] - actor.position[1] if actor else 0)
        case "in":
            args.choice("dimension", ["overworld"])
    return [place]


def _aligned(place: Place, axes: str) -> Place:
    if not (axes and set(axes) <= set("xyz")):
        raise GameError(f"{quoted(axes)} is not some of the letters x, y and z")
    pairs = zip("xyz", place.position, strict=True)
    x, y, z = (math.floor(along) if axis in axes else along for axis, along in pairs)
    return place._replace(position=(x, y, z))


def _test(context: CommandContext, args: ArgumentReader) -> Task[bool]:
    grid = context.grid
    kind = _read_word(args, "test", _TESTS)
    if kind == "entity":
        return bool(context.matching(args.text()))
    if kind == "blocks":
        return (yield from _are_alike(context, args))
    cell = args.cell()
    word = args.thing()
    yield from load_around([column_of(cell)])
    if kind == "block":
        return bool(parse_mask(context.blocks, word)[grid.state(cell)])
    found = context.sim.world.generator.biomes.names[grid.biome(cell)]
    return found.lower() == biome_named(context, word)


def _are_alike(context: CommandContext, args: ArgumentReader) -> Task[bool]:
    first = args.region()
    second = Region.at(args.cell(), first.shape)
    ignores_air = args.choice("mode", ("all", "masked")) == "masked"
    yield from load_around([*first.columns(), *second.columns()])
    states = first.read(context.grid)
    return bool(((states == second.read(context.grid)) | (ignores_air & (states == AIR))).all())
