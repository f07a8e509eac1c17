"""Reads a resource pack, to a picture for each of the game's textures that it has one for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from voxelsea.render.packs import fitting
from voxelsea.render.packs.archive import TEXTURES, PackFiles, open_pack
from voxelsea.render.packs.sources import Source, replaceable_textures, source_of, source_table
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.content.animations import LONGEST_MCMETA
from voxelsea.world.content.texture_images import (
    PNG_HEADER,
    TextureImage,
    TextureTotals,
    decode_texture,
)
from voxelsea.world.content.textures import Textures

_CRACKS = [f"blocks/destroy_stage_{stage}" for stage in range(10)]
_AS_IT_COMES = b'{"animation": {}}'  # a strip with no .mcmeta plays from top to bottom


@dataclass(frozen=True, eq=False)
class ResourcePack:
    """Pictures to draw in place of the game's textures, by names such as `blocks/stone`."""

    textures: Mapping[str, TextureImage]
    problems: tuple[str, ...] = ()  # one for each file that had to be left out

    def image(self, name: str, own: Textures) -> TextureImage:
        """The pack's picture, or else the world's. A fault in the latter is never hidden."""
        return self.textures.get(name, own.image(name))


NO_PACK = ResourcePack({})


def read_pack(path: Path, progress: ProgressCallback | None = None) -> ResourcePack:
    """Reads a zip or a folder. Its errors speak of the pack as "it"."""
    with open_pack(path) as files:
        pictures = _Pictures(files)
        wanted = (*replaceable_textures(), *_CRACKS)
        sources = {name: source for name in wanted if (source := source_of(name, pictures))}
        needed = [source.picture for source in sources.values()]
        tinted = sources.keys() & source_table().tints
        needed += [f"{sources[name].picture}_overlay" for name in tinted]
        images = pictures.decode(needed, progress)
    textures = {
        name: _fitted(name, source, images)
        for name, source in sources.items()
        if source.picture in images
    }
    if stages := [textures.pop(name) for name in _CRACKS if name in textures]:
        textures["signs/cracks"] = fitting.cracks_from(stages)
    if not textures and pictures.problems:
        raise GameError(f"none of its textures can be read: {pictures.problems[0]}")
    if not textures:
        raise GameError("it has no texture for any of this game's blocks or items")
    return ResourcePack(textures, tuple(pictures.problems))


class _Pictures:
    """The PNGs among a pack's textures, by names such as `block/stone`."""

    def __init__(self, files: PackFiles) -> None:
        self._files = files
        self.problems: list[str] = []

    def __contains__(self, picture: object) -> bool:
        return f"{TEXTURES}{picture}.png" in self._files

    def decode(
        self, pictures: Iterable[str], progress: ProgressCallback | None
    ) -> dict[str, TextureImage]:
        """Decodes those that it has. One that is bad is left out, and adds to `problems`."""
        mcmetas = self._survey(sorted({picture for picture in pictures if picture in self}))
        images = {}
        for number, (picture, mcmeta) in enumerate(mcmetas.items()):
            if progress:
                progress("Reading the resource pack", number / len(mcmetas))
            try:
                png = self._files.read(f"{TEXTURES}{picture}.png")
                images[picture] = decode_texture(f"{picture}.png", png, mcmeta)
            except GameError as error:
                self.problems.append(str(error))
        return images

    def _survey(self, pictures: list[str]) -> dict[str, bytes]:
        """Holds them to the limits by their headers alone. Returns each sound one's `.mcmeta`."""
        self._files.check_unpacked_size(f"{TEXTURES}{picture}.png" for picture in pictures)
        totals = TextureTotals()
        mcmetas = {}
        for picture in pictures:
            name = f"{picture}.png"
            try:
                header = self._files.read(TEXTURES + name, PNG_HEADER.size)
                mcmeta = self._files.read(f"{TEXTURES}{name}.mcmeta", LONGEST_MCMETA + 1)
                totals.add(name, header, mcmeta or _AS_IT_COMES)
                mcmetas[picture] = mcmeta or _AS_IT_COMES
            except GameError as error:
                self.problems.append(str(error))
            totals.check("its textures")
        return mcmetas


def _fitted(name: str, source: Source, images: Mapping[str, TextureImage]) -> TextureImage:
    table = source_table()
    image = images[source.picture]
    if layout := source.layout:
        image = fitting.rearranged(image, layout.patches, layout.across)
    if source.picture in table.coloured:
        image = fitting.greyed(image)
    if name in table.tints:
        image = fitting.tinted_if_grey(image, table.tints[name])
        if overlay := images.get(f"{source.picture}_overlay"):
            image = fitting.overlaid(image, overlay)
    if name.endswith("_overlay"):
        image = fitting.cut_out(image)
    return fitting.with_gaps_filled(image)
