"""The base class of render passes, and what they are given."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar, cast

from voxelsea.render.entities.box_models import ModelStore
from voxelsea.render.entities.instances import Instances
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.models.registry import ModelRegistry
from voxelsea.render.pipeline.depth_culler import DepthCuller
from voxelsea.render.pipeline.reflections import Reflections
from voxelsea.render.pipeline.shadow_map import ShadowMap
from voxelsea.render.pipeline.water_volume import WaterVolume
from voxelsea.render.sea.swell_map import SwellMap
from voxelsea.render.terrain.block_textures import BlockTextures
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.quad_store import QuadStore
from voxelsea.render.weather.shelter_map import ShelterMap
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.world import World

culling_thread = ThreadPoolExecutor(1, thread_name_prefix="culling")
_Pass = TypeVar("_Pass", bound="RenderPass")


class RenderResources:
    """What the passes share, for as long as a world is open."""

    def __init__(
        self, world: World, faces: Faces, quads: QuadStore, textures: BlockTextures
    ) -> None:
        self.world = world
        self.faces = faces
        self.quads = quads
        self.textures = textures
        self.instances = Instances(world.grid, quads)
        self.models = ModelStore(ModelRegistry(world.content.models))
        self.swell = SwellMap(world.grid)
        self.shelter = ShelterMap(world)
        self.depth_culler = DepthCuller()
        self.reflections = Reflections()
        self.shadow_map = ShadowMap()
        self.water_volume = WaterVolume()
        self.passes: dict[type[RenderPass], RenderPass] = {}  # in order

    def find(self, pass_class: type[_Pass]) -> _Pass:
        """Returns another pass. A constructor can find only those that are earlier in the order."""
        return cast(_Pass, self.passes[pass_class])


class UpdateContext(NamedTuple):
    """What a pass needs to keep its own data in step with the camera and the world."""

    camera: Camera
    graphics: Graphics
    changes: dict[ColumnKey, int]  # the edited columns, with a bit for each edited section
    centre: ColumnKey  # the eye's column
    delayed_centre: ColumnKey  # the same a few frames ago, for work that should not share a frame


class RenderPass:
    """One thing that is drawn in a frame, such as the sky or the fish.

    Each method is a phase of the frame, and they are written here in the order in which they run.
    A pass overrides those that it needs, and the others are never called. The depth test is on in
    the `draw_` phases; a pass switches on anything else for itself, with `enabled` or `blended`.
    """

    shadow_order = 0  # small things cast their shadows after large ones, which may cover them

    def __init__(self, resources: RenderResources) -> None:
        self.resources = resources

    def update(self, context: UpdateContext) -> None:
        """Does a frame's share of streaming. It also runs while nothing is being drawn."""

    def is_idle(self, frame: FrameContext) -> bool:
        """Whether it has nothing to draw. The phases below are then run only to precompile."""
        return False

    def start_culling(self, frame: FrameContext) -> None:
        """Hands slow culling to `culling_thread`, which works while the frame is prepared."""

    def prepare(self, frame: FrameContext) -> None:
        """Culls, packs buffers, and draws any textures that later phases read."""

    def draw_still_shadow(self, frame: FrameContext) -> None:
        """Like `draw_shadow`, but only when the map or the terrain's meshes have changed."""

    def draw_shadow(self, frame: FrameContext) -> None:
        """Draws into the shadow map, if there is one. Shaders take the macro SHADOW_PASS."""

    def draw_opaque(self, frame: FrameContext) -> None:
        """Draws what hides the things behind it. Water's fog is added to it afterward."""

    def draw_water_crossings(self, frame: FrameContext) -> None:
        """Draws water with the crossings shaders. Skipped if `frame.direct_to_screen`."""

    def draw_reflectors(self, frame: FrameContext) -> None:
        """Draws water and glass with the macro REFLECTORS, if `frame.reflects_coarsely`."""

    def draw_translucent(self, frame: FrameContext) -> None:
        """Draws what is blended over the opaque world."""

    def post_process(self, frame: FrameContext) -> None:
        """Works on the finished picture. Skipped if `frame.direct_to_screen`."""
