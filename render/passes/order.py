"""The list of render passes. In each phase of a frame, they run in this order."""

import importlib

from voxelsea.render.pipeline.render_pass import RenderPass

_ORDER = (
    # Textures that later passes read
    "patterns.PatternPass",
    "clouds.CloudPass",
    "weather.RainRingPass",
    # The opaque world, and then the sky wherever that left a gap
    "terrain.TerrainPass",
    "plants.PlantPass",
    "fish.FishPass",
    "box_models.BoxModelPass",
    "horizon.HorizonPass",
    "sky.SkyPass",
    # These are blended with what is behind them, so they follow the sky
    "wireframe.WireframePass",
    "signs.SignPass",
    "moving_blocks.MovingBlockPass",
    "drops.DropPass",
    "box_models.HeldItemPass",
    "cracks.CrackPass",
    "hand.HandPass",
    "boats.BoatPass",
    # Translucent things, from far to near
    "particles.FarSideParticlePass",
    "horizon.HorizonSeaPass",
    "terrain.TranslucentTerrainPass",
    "boats.WakePass",
    "weather.LightningPass",
    "spray.SprayPass",
    "weather.PrecipitationPass",
    "particles.NearSideParticlePass",
    "specks.SpeckPass",
    "name_tags.NameTagPass",
    # What the player is aiming at
    "moving_blocks.GhostPass",
    "outline.OutlinePass",
    "brush.BrushPass",
    "outline.SelectionPass",
    # Post-processing
    "bloom.BloomPass",
    "tonemap.TonemapPass",
)


def load_pass(name: str) -> type[RenderPass]:
    """Imports a pass, given as `module.Class`, from this folder."""
    module_name, class_name = name.split(".")
    module = importlib.import_module(f"{__package__}.{module_name}")
    pass_class: type[RenderPass] = getattr(module, class_name)
    return pass_class


# They are imported now, so that the loading screen finds and compiles their kernels.
PASSES = [load_pass(name) for name in _ORDER]
