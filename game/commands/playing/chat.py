"""Commands for talking."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.targets import names_of
from voxelsea.game.core.chat import checked_text
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError

_SERVER = "(server)"  # who speaks at the console. No player's name starts so


def say(context: CommandContext, args: ArgumentReader) -> Reply:
    speaker = _speaker(context)
    message = context.sim.chat.say(context.sender.name, speaker, _proposed(context, args))
    return Reply(f"<{speaker}> {message.text}", {"from": speaker, "text": message.text})


def me(context: CommandContext, args: ArgumentReader) -> Reply:
    speaker = _speaker(context)
    message = context.sim.chat.narrate(context.sender.name, speaker, _proposed(context, args))
    return Reply(f"* {speaker} {message.text}", {"from": speaker, "text": message.text})


def whisper(context: CommandContext, args: ArgumentReader) -> Reply:
    speaker = _speaker(context)
    listeners = context.select_players(args.text())
    names = [listener.name for listener in listeners]
    message = context.sim.chat.whisper(names, speaker, args.name())
    text = f"You whisper to {names_of(listeners)}: {message.text}"
    return Reply(text, {"from": speaker, "text": message.text})


def _proposed(context: CommandContext, args: ArgumentReader) -> str:
    """What a player is about to say to everyone, unless a mod vetoes it."""
    text = checked_text(args.name())
    if context.sender.player:
        context.sim.game_events.propose("Chat", context.sender.player, text=text)
    return text


def _speaker(context: CommandContext) -> str:
    """The sender, even under `execute as`, so that nobody can speak in another's name."""
    sender = context.sender
    speaker = sender.player.shown_name if sender.player else _SERVER
    if sender.is_remote and context.sim.chat.is_flooding(speaker):
        raise GameError("you are talking too fast; wait a moment")
    return speaker


def chat(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    messages = context.sim.chat.messages
    text = "\n".join(f"<{message.speaker}> {message.text}" for message in messages)
    listed = [{"from": message.speaker, "text": message.text} for message in messages]
    return Reply(text or "Nothing has been said", {"messages": listed})


COMMANDS = (
    Command(say, "say TEXT", "Says something to everyone", Role.VISITOR),
    Command(me, "me TEXT", "Tells everyone what you are doing", Role.VISITOR),
    Command(whisper, "msg TARGET TEXT", "Says something in private", Role.VISITOR, ("tell", "w")),
    Command(chat, "chat", "Shows what has been said lately", Role.VISITOR),
)
