"""Makes the format-1 worlds in this folder, and records what the release does on opening them.

Run it with the Python of a checkout of release 8d5d7d2, in that checkout:

    .venv/bin/python PATH/make_format_1.py [NAME...]

NAME.txt makes NAME.sqlite. NAME.after.txt is then run on a copy, and NAME.replies.jsonl has each
command with its reply. NAME.blocks.toml, if there is one, is the data folder's blocks.toml.
"""

import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
FLAT = ["--seed=1", "--preset=flat"]
WORLDS = {
    "1": ["--seed=3"],
    "1-survival": [*FLAT, "--mode=survival"],
    "1-hoard": [*FLAT, "--mode=survival"],
    "1-garden": [*FLAT, "--mode=survival"],
    "1-added": ["--seed=1", f"--recipe={HERE / '1-added.recipe.toml'}"],
    "1-smooth": [*FLAT, "--style=smooth"],
}


def run(name, script, *options):
    settings = ["--set=view_distance=32", "--set=horizon_distance=0"]
    command = [sys.executable, "main.py", "run", f"Format {name}", script, "--json"]
    output = subprocess.check_output([*command, *settings, *options], text=True)
    return [json.loads(line) for line in output.splitlines()]


def record_contents(home):
    """With the release's own test helpers, which can see more than its console shows."""
    sys.path.insert(0, str(Path.cwd()))
    support = importlib.import_module("tests.support")
    test_format = importlib.import_module("tests.world.storage.test_format")
    with support.Game(home, "Format 1", seed=None) as game:
        contents = test_format.contents_of(game)
    (HERE / "1.json").write_text(json.dumps(contents, indent=2) + "\n")


def record_replies(name):
    script = HERE / f"{name}.after.txt"
    lines = script.read_text(encoding="utf-8").splitlines()
    commands = [line for line in lines if line and not line.startswith("#")]
    pairs = zip(commands, run(name, script), strict=True)
    (HERE / f"{name}.replies.jsonl").write_text("".join(f"{json.dumps(pair)}\n" for pair in pairs))


def make(name, home):
    os.environ["VOXELSEA_HOME"] = str(home)
    added_blocks = HERE / f"{name}.blocks.toml"
    if added_blocks.exists():
        shutil.copy(added_blocks, home / "blocks.toml")
    run(name, HERE / f"{name}.txt", *WORLDS[name])
    (path,) = home.glob("worlds/*.sqlite")
    shutil.copy(path, HERE / f"{name}.sqlite")
    if name == "1":
        record_contents(home)
    record_replies(name)


if __name__ == "__main__":
    for name in sys.argv[1:] or WORLDS:
        with tempfile.TemporaryDirectory() as home:
            make(name, Path(home))
