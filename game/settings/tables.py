"""`python -m voxelsea.game.settings.tables` prints the tables of docs/settings.md."""

from voxelsea.game.settings.options import Option
from voxelsea.game.settings.settings import OPTIONS, PAGES


def tables() -> str:
    """Returns a Markdown table for each page of settings."""
    return "\n".join(_table(page) for page in PAGES)


def _table(page: str) -> str:
    heading = f"## {page}\n\n| Key | Meaning | Values | Default |\n|---|---|---|---|\n"
    return heading + "".join(_row(option) for option in OPTIONS.values() if option.page == page)


def _row(option: Option) -> str:
    default = str(option.default).lower()
    if option.quality:
        default += f": on from {option.quality}"
    elif option.key == "workers":
        default = "one less than the cores, from 1 to 4"
    return f"| `{option.key}` | {option.help} | {option.allowed} | {default} |\n"


if __name__ == "__main__":
    print(tables(), end="")
