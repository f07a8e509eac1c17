"""The table of commands, and the running of one line."""

from collections.abc import Callable
from dataclasses import dataclass

from voxelsea.game.commands import (
    blasts,
    blocks,
    boats,
    copies,
    creatures,
    general,
    items,
    people,
    places,
    player,
    regions,
    schematics,
    sculpting,
    weather,
)
from voxelsea.game.commands.arguments import ArgumentReader, split
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.tasks import Task
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol.events import CommandFailed, CommandReplied
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError, unknown

_BOX = "X1 Y1 Z1 X2 Y2 Z2"
# The nearest in spelling would mislead: for `op`, it is `stop`.
_FOR_MINECRAFTS = {"op": "role", "deop": "role", "list": "players", "banlist": "guests"}


@dataclass(frozen=True)
class Command:
    """One console command: its function, its usage and help, and the least role that may run it."""

    # One that may have to wait, for columns or for ticks, returns a task.
    run: Callable[[CommandContext, ArgumentReader], Reply | Task[Reply]]
    usage: str
    summary: str
    role: Role = Role.BUILDER


def _help(context: CommandContext, args: ArgumentReader) -> Reply:
    allowed = [name for name, command in COMMANDS.items() if command.role <= context.sender.role]
    names = [args.choice("command", COMMANDS)] if args else allowed
    args.end()
    lines = [f"{COMMANDS[name].usage} - {COMMANDS[name].summary}" for name in names]
    return Reply("\n".join(lines), {"commands": {name: COMMANDS[name].usage for name in names}})


COMMANDS = {
    command.usage.split()[0]: command
    for command in (
        Command(
            places.tp,
            "tp [TARGET] X Y Z [YAW PITCH]",
            "Moves a player there, or to a NAME",
            Role.VISITOR,
        ),
        Command(player.status, "status", "Says where the player is", Role.VISITOR),
        Command(player.tick, "tick N", "Runs N ticks", Role.VISITOR),
        Command(
            player.hold, "hold ACTION[,ACTION...] N", "Runs N ticks with actions held", Role.VISITOR
        ),
        Command(player.fly, "fly on|off", "Starts or ends flight", Role.VISITOR),
        Command(player.gamemode, "gamemode creative|survival [TARGET]", "Changes the mode"),
        Command(places.home, "home", "Goes to the waypoint named home, or else to the spawn"),
        Command(
            places.waypoint,
            "waypoint add|remove|go NAME, waypoint list",
            "Marks where the player is, or goes back there",
            Role.PLAYER,
        ),
        Command(items.give, "give [TARGET] ITEM [N]", "Adds an item, and puts it in the hand"),
        Command(items.inventory, "inventory", "Lists what the player carries", Role.PLAYER),
        Command(items.equip, "equip ITEM", "Brings an item to the hand", Role.PLAYER),
        Command(items.craft, "craft ITEM [N]", "Follows a recipe, up to N times", Role.PLAYER),
        Command(
            items.store, "store X Y Z ITEM [N]", "Puts an item in a chest or a furnace", Role.PLAYER
        ),
        Command(
            items.take, "take X Y Z [ITEM [N]]", "Takes from a chest or a furnace", Role.PLAYER
        ),
        Command(
            places.locate, "locate NAME", "Finds a biome, a structure or another kind of place"
        ),
        Command(places.guide, "guide", "Lists what the field guide has", Role.PLAYER),
        Command(blocks.block, "block X Y Z", "Describes a cell", Role.PLAYER),
        Command(blocks.count, f"count {_BOX}", "Counts the blocks in a box", Role.PLAYER),
        Command(regions.setblock, "setblock X Y Z BLOCK", "Sets one block"),
        Command(
            regions.select, f"select [{_BOX}|none]", "Selects a box, which a [BOX] then defaults to"
        ),
        Command(regions.fill, f"fill [{_BOX}] BLOCK [replace BLOCK]", "Fills a box"),
        Command(regions.replace, "replace [BOX] BLOCK BLOCK", "Turns the first into the second"),
        Command(regions.hollow, "hollow [BOX] [BLOCK]", "Clears the inside, and makes a shell"),
        Command(regions.sphere, "sphere [BOX|X Y Z RADIUS] BLOCK [hollow]", "Makes a sphere"),
        Command(
            regions.cylinder,
            "cylinder [BOX|X Y Z RADIUS HEIGHT] BLOCK [hollow]",
            "Makes an upright cylinder",
        ),
        Command(copies.move, "move [BOX] DX DY DZ", "Moves blocks, and leaves air"),
        Command(copies.stack, "stack [BOX] N north|south|west|east|up|down", "Repeats a box"),
        Command(copies.copy, "copy [BOX]", "Copies a box"),
        Command(copies.rotate, "rotate 90|180|270", "Turns the copy clockwise"),
        Command(copies.mirror, "mirror x|z", "Mirrors the copy"),
        Command(copies.paste, "paste [X Y Z] [noair]", "Pastes there, or where the player aims"),
        Command(schematics.import_, "import FILE [X Y Z]", "Pastes a Sponge schematic"),
        Command(schematics.export, "export [BOX] FILE [overwrite]", "Saves a Sponge schematic"),
        Command(
            regions.undo, "undo", "Takes back the last edit, and all that it set off", Role.PLAYER
        ),
        Command(regions.redo, "redo", "Takes back an undo", Role.PLAYER),
        Command(
            sculpting.sculpt,
            "sculpt add|remove|smooth|flatten|paint X Y Z RADIUS [sphere|box] [BLOCK]",
            "Shapes the ground",
        ),
        Command(boats.summon, "summon KIND [X Y Z [YAW]] [young]", "Makes a creature or a boat"),
        Command(creatures.kill, "kill [TARGET]", "Kills players, or entities as in @e[type=pig]"),
        Command(creatures.entities, "entities [KIND]", "Lists those that are near", Role.PLAYER),
        Command(blasts.ignite, "ignite X Y Z", "Lights TNT"),
        Command(blasts.explode, "explode X Y Z [POWER]", "Sets off a blast"),
        Command(
            general.time,
            "time set TICKS|day|noon|night|midnight, time stop|start",
            "Sets, stops or starts the day",
            Role.OWNER,
        ),
        Command(
            weather.weather,
            "weather [clear|rain|thunder [TICKS]]",
            "Shows or sets the weather",
            Role.PLAYER,
        ),
        Command(weather.lightning, "lightning X Y Z", "Calls down a bolt"),
        Command(general.gamerule, "gamerule NAME [VALUE]", "Shows or sets a rule", Role.PLAYER),
        Command(
            general.difficulty,
            "difficulty [peaceful|easy|normal|hard]",
            "Shows or sets the difficulty",
            Role.PLAYER,
        ),
        Command(general.set_, "set KEY VALUE", "Changes a setting", Role.OWNER),
        Command(places.look, "look YAW PITCH", "Turns the head, but no boat", Role.VISITOR),
        Command(
            general.perspective,
            "perspective first|behind|front",
            "Moves the camera",
            Role.VISITOR,
        ),
        Command(
            general.screenshot,
            "screenshot FILE [WIDTH HEIGHT]",
            "Saves the finished view",
            Role.VISITOR,
        ),
        Command(general.save, "save", "Saves the world now", Role.OWNER),
        Command(people.players, "players", "Lists who is here", Role.VISITOR),
        Command(people.say, "say TEXT", "Says something to everyone", Role.VISITOR),
        Command(people.chat, "chat", "Shows what has been said lately", Role.VISITOR),
        Command(
            people.role,
            "role NAME visitor|player|builder|owner",
            "Sets what a guest may do",
            Role.OWNER,
        ),
        Command(people.guests, "guests", "Lists all who have joined, and bans", Role.OWNER),
        Command(people.kick, "kick NAME", "Sends a guest away", Role.OWNER),
        Command(people.ban, "ban NAME", "Sends a guest away, and keeps them out", Role.OWNER),
        Command(people.pardon, "pardon NAME", "Lifts a ban", Role.OWNER),
        Command(people.unlock, "unlock NAME", "Lets another computer take a name", Role.OWNER),
        Command(
            people.rollback, "rollback NAME MINUTES", "Takes back a player's changes", Role.OWNER
        ),
        Command(people.invite, "invite [new]", "Shows the invite, or replaces it", Role.OWNER),
        Command(people.stop, "stop", "Closes the world to guests, or ends a server", Role.OWNER),
        Command(_help, "help [COMMAND]", "Lists the commands, or shows one", Role.VISITOR),
    )
}


def run_command(sim: WorldSimulation, sender: Sender, line: str) -> Task[None]:
    """Runs a line, and sends its answer. A blank line or a comment has none."""
    return answering(sim, sender, _run(CommandContext(sim, sender), line))


def answering(sim: WorldSimulation, sender: Sender, work: Task[Reply | None]) -> Task[None]:
    """Does the work of a command, and sends its reply or the reason why it failed."""
    try:
        if reply := (yield from work):
            sim.events.send(sender.name, CommandReplied(reply.text, reply.data))
    except GameError as error:
        sim.events.send(sender.name, CommandFailed(str(error)))


def _run(context: CommandContext, line: str) -> Task[Reply | None]:
    if not (words := split(line)):
        return None
    name, *arguments = words
    if ours := _FOR_MINECRAFTS.get(name.lower()):
        raise GameError(f"there is no {name.lower()}; write: {COMMANDS[ours].usage}")
    if name.lower() not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    command = COMMANDS[name.lower()]
    context.require(command.role)
    result = command.run(context, ArgumentReader(arguments, command.usage, context.position))
    return result if isinstance(result, Reply) else (yield from result)
