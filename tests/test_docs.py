"""The docs' examples work as they are printed, and the paths and links in the docs exist."""

import re
import sys

import numpy as np
import pytest
from mcpi.minecraft import Minecraft
from PIL import Image

import voxelsea
from tests.game.scripting.support import ScriptedGame
from tests.game.support import mine
from tests.support import middle
from voxelsea.game import blocks, entities
from voxelsea.game.protocol.requests import AnswerForm
from voxelsea.world.base.paths import ROOT
from voxelsea.world.grid.journal import NO_CAUSE

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE_BLOCK = re.compile(r"^```\w*\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
REPO_PATH = re.compile(r"`((?:docs|game|render|shaders|tests|textures|voxelsea|world)/[\w./-]*)`")
MAGENTA = (255, 0, 255)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def prose(page):
    return CODE_BLOCK.sub("", read(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def how_to(heading):
    """The files of one of architecture.md's examples, by the path in each block's first line."""
    section = read("docs/architecture.md").split(f"### {heading}\n")[1].split("\n##")[0]
    parts = (code.partition("\n") for code in CODE_BLOCK.findall(section))
    return {re.search(r"\w+/[\w./]+", comment)[0]: code for comment, _, code in parts}


def append(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(f"{text}\n")


def add_texture(home, name):
    path = home / "textures" / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), MAGENTA).save(path)


def looks_magenta(game):
    red, green, blue = middle(game.picture(160, 90), radius=2)
    return min(red, blue) > 2 * green


@pytest.fixture
def follow(home, tmp_path, monkeypatch):
    """Follows a how-to. Its TOML goes in as an addition, and its modules beside the checkout."""
    for package, folder in ((blocks, "game/blocks"), (entities, "game/entities")):
        (tmp_path / folder).mkdir(parents=True)
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path / folder)])

    def write_files(heading):
        for path, code in how_to(heading).items():
            is_data = path.startswith("world/data/")
            append(home / path.removeprefix("world/data/") if is_data else tmp_path / path, code)

    add_texture(home, "blocks/bouncy_moss")
    yield write_files
    for module in tmp_path.glob("game/*/*.py"):
        sys.modules.pop(f"voxelsea.game.{module.parent.name}.{module.stem}", None)


@pytest.mark.slow
def test_the_block_example_bounces_spreads_and_shows(follow, open_game):
    follow("A block with behaviour")
    game = open_game(preset="flat", mode="survival", simulation_distance=16)
    game("time set noon", "tp 0.5 64 0.5 0 90", "hold sneak 1", "setblock ~ ~-1 ~ bouncy_moss")
    assert looks_magenta(game)
    assert game("hold sneak 10")["position"][1] == 64
    assert game("tick 8")["position"][1] > 66
    assert game("tick 100")["health"] == 20

    game("tp 5 64 5", "fill 1 63 0 2 63 0 cobblestone")
    game.sim.rules.random_tick_speed = 256
    game("tick 200")
    assert [game.block(x, 63, 0) for x in (1, 2, 3)] == ["bouncy_moss"] * 2 + ["grass_block"]


def test_the_entity_example_rises_is_saved_and_bursts(follow, open_game):
    follow("A block with behaviour")
    follow("A kind of entity")
    with open_game(preset="flat", simulation_distance=16) as game:
        game("time set noon", "setblock 0 64 3 bouncy_moss", "tp 0.5 64 0.5 0 20")
        assert game("hold use 33")["entities"]["puffball"] == 1
        (height,) = game.entities("puffball").position[:, 1]
        assert height > 66  # and it is between two blinks
        game("fly on", f"tp 0.5 {height - 1.62} 2 0 0")
        assert looks_magenta(game)
        game("tp 8 64 8", "save")
    game = open_game(simulation_distance=16)
    assert game("tick 20")["entities"]["puffball"] == 1
    assert game("tick 20")["entities"]["puffball"] == 0
    assert [(stack.item, stack.count) for stack in game.sim.drops.stacks()] == [
        ("sweet_berries", 3)
    ]


def test_the_render_pass_example_is_the_one_that_is_tested():
    files = how_to("A render pass")
    tested = read("tests/render/passes/test_new_pass.py")
    assert files["render/passes/vignette.py"] in tested
    assert files["shaders/post/vignette.frag"] in tested
    assert files["render/passes/order.py"].splitlines()[0] in read("render/passes/order.py")


def test_the_additions_in_extending_work_together(home, open_game):
    pattern = r"`(\w+\.toml)`[^`\n]*:\n\n```toml\n(.*?)```"
    examples = re.findall(pattern, read("docs/extending.md"), re.DOTALL)
    assert len(examples) == read("docs/extending.md").count("```toml")
    for name, text in examples:
        append(home / name, text)
    add_texture(home, "items/apple_pie")
    game = open_game(preset="flat", mode="survival", simulation_distance=16)

    game("tp 0.5 64 0.5", "give apple 2", "give glow_berries", "craft apple_pie")
    game("setblock 2 64 0 barrel")
    assert game("store 2 64 0 apple_pie")["items"] == {"apple_pie": 1}

    game("setblock 2 64 1 kiln", "give raw_iron", "give coal")
    game("store 2 64 1 raw_iron", "store 2 64 1 coal", "tick 201")
    assert game("block 2 65 1")["rgb"] == [12, 7, 3]
    assert game("take 2 64 1")["items"] == {"iron_ingot": 1}

    game("setblock 5 70 5 driftwood", "setblock 5 71 5 oak_leaves", "setblock 5 70 5 air")
    game("tick 400")
    assert game.block(5, 71, 5) == "air"

    game("setblock 8 74 8 sand", "tick 40")
    assert game.entities("falling").position[0, 1] > 68

    game.sim.drops.loot(
        np.array([(x, 70, 12) for x in range(-16, 16)]),
        np.full(32, game.grid.blocks.parse("dirt"), np.uint16),
        NO_CAUSE,
    )
    assert {"dirt", "apple"} <= {stack.item for stack in game.sim.drops.stacks()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_paths_that_a_page_names_exist(page):
    paths = [path for path in REPO_PATH.findall(prose(page)) if "NAME" not in path]
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_by_the_end_of_their_path_exist(page):
    folders = [ROOT / name for name in ("examples", "game", "render", "shaders", "tests", "world")]
    names = re.findall(r"`([\w/]+\.(?:py|glsl|vert|frag|comp))`", prose(page))
    names = set(names) - {"game.py", "tower.py", "world.py"}  # a user's own

    def exists(name):
        return (ROOT / name).exists() or any(any(folder.rglob(name)) for folder in folders)

    assert [name for name in names if not exists(name)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def python_in(page):
    return re.findall(r"^```python\n(.*?)^```\n", read(page), re.DOTALL | re.MULTILINE)


@pytest.fixture
def short_view(home, tmp_path, monkeypatch):
    append(home / "settings.toml", "view_distance = 48\nhorizon_distance = 0")
    monkeypatch.chdir(tmp_path)


def test_the_five_lines_of_the_readme_show_a_tower(short_view):
    (code,) = python_in("README.md")
    exec(code, {})
    red, green, blue = middle(np.array(Image.open("tower.png"))[:-60])
    assert max(red, green, blue) < 1.4 * min(red, green, blue)  # grey, and not sky or grass


def test_the_programs_in_the_python_pages_work(short_view, flat, monkeypatch):
    flat("tp 0.5 64 0.5", "set simulation_distance 16")
    names = {}
    with ScriptedGame(flat) as game:
        for function in (voxelsea.connect, Minecraft.create):
            monkeypatch.setattr(
                function, "__defaults__", (*function.__defaults__[:-1], game.number)
            )
        for code in (*python_in("docs/python.md"), *python_in("docs/minecraft-pi.md")):
            exec(code, names)
        names["world"].close()
        names["mc"].getBlock(0, 0, 0)
        names["mc"].conn.socket.close()
    built = [flat.block(*cell) for cell in ((2, 73, 12), (9, 64, 0), (2, 73, 2))]
    assert built == ["glowstone", "sea_lantern", "red_wool"]
    assert Image.open("ball.png").size == (1280, 720)


def test_the_mod_in_the_docs_works(home, open_game):
    append(home / "mods" / "demo" / "mod.py", "\n".join(python_in("docs/mods.md")))
    game = open_game(preset="flat", mods=["demo"], simulation_distance=32)
    assert game("tp 0.5 64 0.5", "pillar 3 gold_block") == {"text": "Built 3 of gold_block"}
    game.session.send(AnswerForm(game.session.form.number, "OK", {"Gift": "apple"}))
    assert mine(game, (2, 65, 0), most=3) is None
    assert game("inventory")["items"]["apple"] == 1
    game("give stick", "summon sheep -9 64 0", "look 0 90", "hold use 1", "tick 120")
    assert game.block(0, 63, 0) == "air"
    assert game("entities sheep")["entities"][0]["position"][0] > -3
    assert game("count 100 66 100 227 66 227")["counts"]["glowstone"] > 0
    assert not game.world.warnings
