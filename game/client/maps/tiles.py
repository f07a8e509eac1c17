"""The square pictures that the in-game map is made of."""

from collections.abc import Sequence

from voxelsea.game.client.maps.terrain import terrain_picture
from voxelsea.game.client.ui.background_pictures import BackgroundPictures
from voxelsea.render.gl.targets import Texture
from voxelsea.render.horizon.edited_columns import EditedColumn, EditedColumns
from voxelsea.render.packs.pack import NO_PACK, ResourcePack
from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.gen.generator import Generator

TILE = 128  # pixels
_COLUMNS_PER_STAGE = 128

TileKey = tuple[int, int, int]  # its west and north, and the blocks to a pixel


class _Tile:
    """One tile's edited columns, and how far its drawing has come."""

    def __init__(self, waiting: list[ColumnKey]) -> None:
        self.waiting = waiting
        self.included: dict[ColumnKey, EditedColumn] = {}  # it is replaced, and never changed
        self.picture: Texture | None = None  # the latest, which may show fewer

    def include_more(self, edited: EditedColumns) -> None:
        more = {key: edited.latest(key) for key in self.waiting[:_COLUMNS_PER_STAGE]}
        self.included = self.included | more
        del self.waiting[:_COLUMNS_PER_STAGE]


class MapTiles:
    """Draws tiles on another thread. One with many edited columns gains them in stages."""

    def __init__(
        self, generator: Generator, edited: EditedColumns, pack: ResourcePack = NO_PACK
    ) -> None:
        self.pack = pack
        self._generator = generator
        self._edited = edited
        self._tiles: dict[TileKey, _Tile] = {}
        self._pictures = BackgroundPictures(self._paint, sharp=True)

    def get(self, keys: Sequence[TileKey]) -> list[Texture | None]:
        """Returns each tile's latest picture, or None where there is none yet."""
        for key in self._tiles.keys() - keys:
            self._tiles[key].picture = None
        tiles = [self._tiles.get(key) or self._start(key) for key in keys]
        stages = [(key, len(tile.included)) for key, tile in zip(keys, tiles, strict=True)]
        for tile, picture in zip(tiles, self._pictures.get(stages), strict=True):
            if picture:
                tile.picture = picture
            if picture and tile.waiting:
                tile.include_more(self._edited)
        return [tile.picture for tile in tiles]

    def _start(self, key: TileKey) -> _Tile:
        west, north, spacing = key
        xs, zs = (range(low // SIDE, (low + TILE * spacing) // SIDE) for low in (west, north))
        tile = self._tiles[key] = _Tile(
            [(x, z) for x, z in self._edited.keys if x in xs and z in zs]
        )
        tile.include_more(self._edited)
        return tile

    def _paint(self, stage: tuple[TileKey, int]) -> U8x3:
        west, north, spacing = key = stage[0]
        centre = west + TILE // 2 * spacing, north + TILE // 2 * spacing
        edited = self._tiles[key].included
        return terrain_picture(self._generator, centre, spacing, TILE, edited, self.pack)
