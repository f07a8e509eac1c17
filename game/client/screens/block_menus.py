"""Which menu opens when a block is used."""

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.screens.containers import ContainerMenu, containers_at
from voxelsea.game.client.screens.inventory import InventoryMenu
from voxelsea.game.client.screens.sign_editor import SignEditor
from voxelsea.game.items.sign_text import SIGN
from voxelsea.world.base.space import Cell


def menu_of_block(scene: GameScene, cell: Cell) -> Menu:
    grid = scene.session.grid
    if grid.blocks[grid.state(cell)].behaviour == SIGN:
        return SignEditor(scene, cell)
    if containers_at(scene.session, cell):
        return ContainerMenu(scene, cell)
    return InventoryMenu(scene)
