"""Turns what a player types into a world's file name and seed."""

import hashlib
import re
import unicodedata
from pathlib import Path

from voxelsea.world.base.errors import GameError, quoted

LONGEST_NAME = 64
_LONGEST_DECOMPOSED = 8 * LONGEST_NAME  # any more is too long, and could be slow to normalise
_SEEDS = range(-(2**63), 2**63)


def clean_name(text: str, kind: str = "world") -> str:
    name = unicodedata.normalize("NFC", text.strip()[:_LONGEST_DECOMPOSED])
    if not 0 < len(name) <= LONGEST_NAME:
        raise GameError(f"a {kind}'s name needs 1 to {LONGEST_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise GameError(f"the name {quoted(name)} holds characters that are not text")
    return name


def world_path(folder: Path, name: str) -> Path:
    """A safe name on every file system. The hash tells worlds apart; the rest is for people."""
    folded = clean_name(name).casefold()
    readable = "-".join(re.findall("[a-z0-9]+", folded))[:24] or "world"
    return folder / f"{readable}-{hashlib.sha256(folded.encode()).hexdigest()[:12]}.sqlite"


def parse_seed(text: str) -> int:
    """A 64-bit integer stands for itself, and any other text for its hash."""
    text = unicodedata.normalize("NFC", text).strip()
    if re.fullmatch(r"[+-]?[0-9]{1,19}", text) and int(text) in _SEEDS:
        return int(text)
    digest = hashlib.sha256(text.encode(errors="surrogateescape")).digest()
    return int.from_bytes(digest[:8], signed=True)
