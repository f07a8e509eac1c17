"""What the settings ask of the renderer."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

_SHADOW_REACH, _PLANT_REACH = 64, 32  # in blocks, for each step of detail
_LEAF_REACH, _SPRIG_REACH = 32, 64


class Strengths(NamedTuple):
    """The settings of these names. include/frame.glsl has all but the first, in this order."""

    wave_height: float
    air_fog: float
    water_fog: float
    absorption_rate: float
    caustic_contrast: float
    current_strength: float
    plant_rigidity: float


@dataclass(frozen=True)
class Graphics:
    effects: frozenset[str]  # those that are on; a shader sees each as a macro, in capitals
    detail: int  # 1 or 2: how far shadows and plants reach, and how finely rays are marched
    cloud_thickness: float
    brightness: float
    strengths: Strengths
    voxel_scale: int
    dual_contouring: bool

    def wants(self, *effects: str) -> bool:
        """Whether any of them is on."""
        return not self.effects.isdisjoint(effects)

    def with_clearer_water(self, times: float) -> Self:
        fog, absorption = self.strengths.water_fog / times, self.strengths.absorption_rate / times
        clearer = self.strengths._replace(water_fog=fog, absorption_rate=absorption)
        return replace(self, strengths=clearer)

    @property
    def shadow_reach(self) -> int:
        return _SHADOW_REACH * self.detail

    @property
    def leaf_reach(self) -> int:
        """Beyond it, leaves are not seen through."""
        return _LEAF_REACH * self.detail**3 * self.wants("airy_leaves")

    @property
    def sprig_reach(self) -> int:
        """Grass and flowers dwindle away toward it."""
        return _SPRIG_REACH * self.detail**2

    @property
    def plant_reach(self) -> int:
        return _PLANT_REACH * self.detail
