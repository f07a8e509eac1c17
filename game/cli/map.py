"""`voxelsea map`: a picture of a seed's terrain, with a title, a scale and a legend."""

from PIL import Image, ImageDraw, ImageFont

from voxelsea.game.cli.map_layers import draw_layer
from voxelsea.game.client.maps.chart import Chart, Legend
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.survey import Spot

_MARGIN, _LINE, _LEGEND_WIDTH = 16, 20, 190
_PAPER, _INK = (24, 28, 36), (226, 230, 238)


def draw_map(generator: Generator, layer: str, centre: Spot, size: int) -> Image.Image:
    chart = draw_layer(generator, layer, centre, size)
    picture, top = Image.fromarray(chart.pixels), _MARGIN + 2 * _LINE
    height = max(picture.height, _LINE * len(chart.legend)) + top + 2 * _LINE + _MARGIN
    page = Image.new("RGB", (picture.width + 2 * _MARGIN + _LEGEND_WIDTH, height), _PAPER)
    page.paste(picture, (_MARGIN, top))
    pen = ImageDraw.Draw(page)
    pen.font = ImageFont.load_default(14)
    pen.text((_MARGIN, _MARGIN), f"{layer}, seed {generator.seed}", _INK)
    pen.text((_MARGIN, _MARGIN + _LINE), chart.extent, _INK)
    _draw_legend(pen, chart.legend, picture.width + 2 * _MARGIN, top)
    _draw_scale(pen, chart, top + picture.height + _LINE)
    return page


def _draw_legend(pen: ImageDraw.ImageDraw, legend: Legend, left: int, top: int) -> None:
    for row, (label, colour) in enumerate(legend.items()):
        y = top + row * _LINE
        pen.rectangle((left, y, left + 14, y + 14), colour, _INK)
        pen.text((left + 22, y - 1), label, _INK)


def _draw_scale(pen: ImageDraw.ImageDraw, chart: Chart, y: int) -> None:
    lengths = [step * 10**power for power in range(6) for step in (1, 2, 5)]
    blocks = max(length for length in lengths if length * chart.pixels_per_block <= 256)
    right = _MARGIN + blocks * chart.pixels_per_block
    pen.rectangle((_MARGIN, y - 2, right, y + 2), _INK)
    pen.text((right + 8, y - 9), f"{blocks:,} blocks", _INK)
