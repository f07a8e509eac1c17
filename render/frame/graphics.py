"""What the settings ask of the renderer."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

# In blocks, at a detail of 1.
_SHADOW_DISTANCE = 64
_SEA_PLANT_DISTANCE = 32
_LEAF_DISTANCE = 32
_SMALL_PLANT_DISTANCE = 64


class Strengths(NamedTuple):
    """The strength of each adjustable effect, under the name of its setting.

    shaders/include/frame.glsl has all but the first, in this order.
    """

    wave_height: float
    air_fog: float
    water_fog: float
    absorption_rate: float
    caustic_contrast: float
    current_strength: float
    plant_rigidity: float


@dataclass(frozen=True)
class Graphics:
    """The graphics settings, with every `auto` resolved."""

    effects: frozenset[str]  # those that are on; a shader sees each as a macro, in capitals
    detail: int  # 1 or 2: how far shadows and plants reach, and how finely rays are marched
    cloud_thickness: float
    brightness: float
    strengths: Strengths
    extractor: str  # this and the next two are for smooth ground
    voxel_scale: int
    mesh_error: float
    wireframe: bool

    def wants(self, *effects: str) -> bool:
        """Returns whether any of these effects is on."""
        return not self.effects.isdisjoint(effects)

    def with_clearer_water(self, times: float) -> Self:
        fog = self.strengths.water_fog / times
        absorption = self.strengths.absorption_rate / times
        clearer = self.strengths._replace(water_fog=fog, absorption_rate=absorption)
        return replace(self, strengths=clearer)

    @property
    def shadow_distance(self) -> int:
        return _SHADOW_DISTANCE * self.detail

    @property
    def leaf_distance(self) -> int:
        """Beyond this distance, leaves are drawn solid."""
        return _LEAF_DISTANCE * self.detail**3 if self.wants("airy_leaves") else 0

    @property
    def small_plant_distance(self) -> int:
        """Grass and flowers shrink to nothing toward this distance."""
        return _SMALL_PLANT_DISTANCE * self.detail**2

    @property
    def sea_plant_distance(self) -> int:
        return _SEA_PLANT_DISTANCE * self.detail
