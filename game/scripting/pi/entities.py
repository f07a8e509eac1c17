"""The requests about players and entities."""

import math

from voxelsea.game.commands.playing.teleports import angles_toward
from voxelsea.game.commands.targets import Entity, Target, indices_among
from voxelsea.game.core.tasks import Task
from voxelsea.game.scripting import entities
from voxelsea.game.scripting.pi.arguments import Arguments
from voxelsea.game.scripting.script import Script
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import cell_of, look_direction

_ANY_TYPE = -1
# The game's kinds, with Minecraft's number and name for each.
_TYPES = {
    "drop": (1, "DROPPED_ITEM"),
    "arrow": (10, "ARROW"),
    "tnt": (20, "PRIMED_TNT"),
    "falling": (21, "FALLING_BLOCK"),
    "boat": (41, "BOAT"),
    "blastcap": (50, "CREEPER"),
    "skeleton": (51, "SKELETON"),
    "spider": (52, "SPIDER"),
    "zombie": (54, "ZOMBIE"),
    "pig": (90, "PIG"),
    "sheep": (91, "SHEEP"),
    "cow": (92, "COW"),
    "chicken": (93, "CHICKEN"),
    "squid": (94, "SQUID"),
    "wolf": (95, "WOLF"),
}
_NEVER_SPAWNED = ("drop", "arrow", "falling")
# Strays, husks, cave spiders and the like come as their nearest relatives.
_RELATIVES = {5: "skeleton", 6: "skeleton", 23: "zombie", 27: "zombie", 59: "spider", 96: "cow"}
_KINDS = _RELATIVES | {number: kind for kind, (number, _) in _TYPES.items()}


class PiEntities:
    """One script's requests about them. Those of `player.` and `entity.` are given a target."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._sim = script.sim

    def get_position(self, target: Target, args: Arguments) -> str:
        return args.spelled(target.position)

    def get_tile(self, target: Target, args: Arguments) -> str:
        return args.spelled(cell_of(target.position))

    def set_position(self, target: Target, args: Arguments) -> Task[None]:
        return self._run(target, "tp", *args.point())

    def set_tile(self, target: Target, args: Arguments) -> Task[None]:
        x, y, z = args.cell()
        return self._run(target, "tp", x + 0.5, y, z + 0.5)

    def get_direction(self, target: Target, args: Arguments) -> str:
        return ",".join(map(str, look_direction(target.yaw, target.pitch)))

    def set_direction(self, target: Target, args: Arguments) -> Task[None]:
        direction = args.number(), args.number(), args.number()
        return self._run(target, "rotate", *angles_toward((0, 0, 0), direction))

    def get_rotation(self, target: Target, args: Arguments) -> str:
        return str(target.yaw % 360)

    def set_rotation(self, target: Target, args: Arguments) -> Task[None]:
        return self._run(target, "rotate", args.number(), target.pitch)

    def get_pitch(self, target: Target, args: Arguments) -> str:
        return str(target.pitch)

    def set_pitch(self, target: Target, args: Arguments) -> Task[None]:
        return self._run(target, "rotate", target.yaw, args.number())

    def get_name(self, target: Target, args: Arguments) -> str:
        return target.shown_name

    def get_near(self, target: Target, args: Arguments) -> Task[str]:
        return _listing((yield from self._near(target, args)), args)

    def remove_near(self, target: Target, args: Arguments) -> Task[str]:
        return self._remove((yield from self._near(target, args)))

    def get_all(self, args: Arguments) -> Task[str]:
        return _listing((yield from self._of_type(args)), args)

    def remove_all(self, args: Arguments) -> Task[str]:
        return self._remove((yield from self._of_type(args)))

    def remove_one(self, args: Arguments) -> str:
        target = entities.find(self._sim, args.whole())
        return self._remove([target] if isinstance(target, Entity) else [])

    def spawn(self, args: Arguments) -> Task[str]:
        """The type is Minecraft's number, or one of the game's names."""
        position = args.point()
        if args.has_a_name_next:
            kind = args.word()
        elif (kind := _KINDS.get(args.whole(), "")) in ("", *_NEVER_SPAWNED):
            raise GameError("this game has no such entity; getEntityTypes() lists those it has")
        return str((yield from self._script.summon(kind, position)).id)

    def get_types(self, args: Arguments) -> str:
        spawned = (own for kind, own in _TYPES.items() if kind not in _NEVER_SPAWNED)
        return "|".join(f"{number},{name}" for number, name in spawned)

    def get_player_ids(self, args: Arguments) -> str:
        if not self._sim.players:
            raise GameError("no player is here")
        return "|".join(str(player.number) for player in self._sim.players.values())

    def get_player_id(self, args: Arguments) -> str:
        player = self._script.context().select_players(args.text.strip().lstrip("@") or None)[0]
        return str(player.number)

    def _run(self, target: Target, command: str, *numbers: float) -> Task[None]:
        yield from self._script.run([command, "@s", *map(str, numbers)], target)

    def _of_type(self, args: Arguments) -> Task[list[Entity]]:
        number = args.whole(_ANY_TYPE)
        refs = yield from entities.listed(self._sim, None)
        wanted = [ref for ref in refs if number == _ANY_TYPE or ref.kind == _KINDS.get(number)]
        found = (entities.find(self._sim, ref.id) for ref in wanted)
        return [own for own in found if isinstance(own, Entity)]

    def _near(self, target: Target, args: Arguments) -> Task[list[Entity]]:
        reach = args.number()
        found = yield from self._of_type(args)
        return [
            own
            for own in found
            if own != target and math.dist(own.position, target.position) <= reach
        ]

    def _remove(self, targets: list[Entity]) -> str:
        """They leave no loot, and an undo brings them back. A grave stays."""
        grid = self._sim.grid
        indices = indices_among(self._sim, targets)
        indices = indices[grid.entities.all.grave[indices] == 0]
        if len(indices):
            cause = self._script.context().new_cause()
            grid.journal.note_removed(cause, grid.entities.all.only(indices))
            grid.entities.remove(indices)
        return str(len(indices))


def _listing(found: list[Entity], args: Arguments) -> str:
    def entry(entity: Entity) -> str:
        number, name = _TYPES.get(entity.kind, (_ANY_TYPE, entity.kind.upper()))
        return f"{entity.id},{number},{name},{args.spelled(entity.position)}"

    return "|".join(map(entry, found))
