"""`voxelsea map`: a picture of a seed's terrain, with a title, a scale and a legend."""

from PIL import Image, ImageDraw, ImageFont

from voxelsea.game.cli.map_layers import draw_layer
from voxelsea.game.client.maps.chart import Legend, MapImage
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.survey import Spot

_MARGIN = 16
_LINE_HEIGHT = 20
_LEGEND_WIDTH = 190
_LONGEST_SCALE_BAR = 256
_BACKGROUND = (24, 28, 36)
_TEXT = (226, 230, 238)


def draw_map(generator: Generator, layer: str, centre: Spot, size: int) -> Image.Image:
    """Draws one layer of a square that is `size` blocks across, on a page."""
    image = draw_layer(generator, layer, centre, size)
    picture = Image.fromarray(image.pixels)
    top = _MARGIN + 2 * _LINE_HEIGHT  # room for the title, and as much below for the scale
    height = max(picture.height, _LINE_HEIGHT * len(image.legend)) + 2 * top
    page = Image.new("RGB", (picture.width + 2 * _MARGIN + _LEGEND_WIDTH, height), _BACKGROUND)
    page.paste(picture, (_MARGIN, top))
    pen = ImageDraw.Draw(page)
    pen.font = ImageFont.load_default(14)
    pen.text((_MARGIN, _MARGIN), f"{layer}, seed {generator.seed}", _TEXT)
    pen.text((_MARGIN, _MARGIN + _LINE_HEIGHT), image.extent, _TEXT)
    _draw_legend(pen, image.legend, picture.width + 2 * _MARGIN, top)
    _draw_scale(pen, image, top + picture.height + _LINE_HEIGHT)
    return page


def _draw_legend(pen: ImageDraw.ImageDraw, legend: Legend, left: int, top: int) -> None:
    for row, (label, colour) in enumerate(legend.items()):
        y = top + row * _LINE_HEIGHT
        pen.rectangle((left, y, left + 14, y + 14), colour, _TEXT)
        pen.text((left + 22, y - 1), label, _TEXT)


def _draw_scale(pen: ImageDraw.ImageDraw, image: MapImage, y: int) -> None:
    """Draws a scale bar of the longest round length that fits."""
    lengths = [step * 10**power for power in range(6) for step in (1, 2, 5)]
    blocks = max(
        length for length in lengths if length * image.pixels_per_block <= _LONGEST_SCALE_BAR
    )
    right = _MARGIN + blocks * image.pixels_per_block
    pen.rectangle((_MARGIN, y - 2, right, y + 2), _TEXT)
    pen.text((right + 8, y - 9), f"{blocks:,} blocks", _TEXT)
