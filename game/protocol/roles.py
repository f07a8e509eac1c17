"""The permission levels of those who send requests."""

from enum import IntEnum, auto


class Role(IntEnum):
    """A permission level, which decides what a sender may do. Each includes the last."""

    VISITOR = auto()  # walking, looking and chatting
    PLAYER = auto()  # playing, and the commands that only read or that hands could do
    BUILDER = auto()  # editing and travelling
    OWNER = auto()  # settings, rules and other people

    def __str__(self) -> str:
        return self.name.lower()


ROLES = {str(role): role for role in Role}
