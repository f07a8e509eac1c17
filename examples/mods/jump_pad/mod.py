"""A pad that throws you into the air. Right-click it to choose how high."""

import voxelsea

mod = voxelsea.Mod()
world = mod.world

SPEEDS = {"low": 0.7, "high": 1.2, "sky high": 2.0}  # in blocks a tick


def setting_of(cell):
    return world.block_data[cell].get("setting", "low")


@mod.block("jump_pad")
class JumpPad(voxelsea.BlockBehaviour):
    def touched(self, player, cell):
        x, y, z = cell
        if player.cell == (x, y + 1, z) and player.on_ground:
            east, _, south = player.velocity
            player.velocity = east, SPEEDS[setting_of(cell)], south
            world.play_sound("pop", player.position)

    def used(self, player, cell):
        settings = list(SPEEDS)
        setting = settings[(settings.index(setting_of(cell)) + 1) % len(settings)]
        world.block_data[cell] = {"setting": setting}  # it is saved and copied with the block
        world.play_sound("click", cell)
        player.show(f"This pad throws you {setting}", seconds=2)
