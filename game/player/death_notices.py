"""The words for each cause of death."""

from voxelsea.game.phrases import display_name

_DEATHS = {
    "fall": "fell too far",
    "drowning": "drowned",
    "lava": "burned in lava",
    "fire": "burned to death",
    "magma": "stood too long on magma",
    "cactus": "{was} pricked to death",
    "suffocation": "{was} buried alive",
    "hunger": "starved",
    "lightning": "{was} struck by lightning",
    "blast": "{was} blown up",
    "arrow": "{was} shot",
    "player": "{was} struck down by another player",
    "command": "{was} killed",
    "": "died",
}


def death_notice(who: str, cause: str) -> str:
    """`who` is a name, or "You". Any cause that is not listed is a kind of creature."""
    was = "were" if who == "You" else "was"
    how = _DEATHS.get(cause, "{was} killed by a {creature}")
    return f"{who} {how.format(was=was, creature=display_name(cause).lower())}"
