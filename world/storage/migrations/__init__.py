"""Upgrades older world files. Each format after the first has a file here, named `mNNN_...`.

They are the only code that knows an old format. Each has `upgrade(connection)`, and spells out the
format that it writes, so that it keeps working whatever later versions change.
"""

import importlib
import pkgutil
import sqlite3

_MIGRATIONS = {int(module.name[1:4]): module.name for module in pkgutil.iter_modules(__path__)}
FORMAT_VERSION = max(_MIGRATIONS)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Runs every migration that a file of some version lacks, in one transaction."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for later in sorted(number for number in _MIGRATIONS if number > version):
            importlib.import_module(f"{__name__}.{_MIGRATIONS[later]}").upgrade(connection)
            connection.execute(f"PRAGMA user_version = {later}")
