import ast
import os
import subprocess
import sys

import pytest

from voxelsea.world.base.paths import ROOT

FOLDERS = ("game", "render", "textures", "world")
PROGRAM = """
import sys
import game
import voxelsea.game.simulation.simulation
import world
print(game.OWN, world.OWN, "render" in sys.modules, "textures" in sys.modules)
"""


@pytest.mark.slow
def test_a_program_can_have_a_game_and_a_world_of_its_own(tmp_path):
    for name in ("game", "world"):
        (tmp_path / f"{name}.py").write_text(f"OWN = 'my {name}'")
    (tmp_path / "program.py").write_text(PROGRAM)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, tmp_path / "program.py"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.stdout == "my game my world False False\n", result.stderr


@pytest.mark.slow
def test_every_class_says_what_it_is():
    paths = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]
    classes = [
        node
        for path in paths
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef)
    ]
    assert len(classes) > 200
    assert [node.name for node in classes if not ast.get_docstring(node)] == []
