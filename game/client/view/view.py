"""The player's view of the world, in a window or in a picture."""

import functools
import math
import time
from collections.abc import Callable
from dataclasses import replace

import msgspec
import numpy as np
from PIL import Image

from voxelsea.game.client.boating.floating import FloatingBoat
from voxelsea.game.client.boating.models import with_boats
from voxelsea.game.client.boating.wakes import WaveLifts
from voxelsea.game.client.session import Session
from voxelsea.game.client.view.aim import AimMarks
from voxelsea.game.client.view.effects import FLASH_KEEP, SHAKE_KEEP
from voxelsea.game.client.view.figure_models import FigureModels
from voxelsea.game.client.view.interpolation import (
    block_instances,
    fish_instances,
    item_instances,
    kept_fish_instances,
    particle_instances,
)
from voxelsea.game.client.view.particles import ParticleKind
from voxelsea.game.client.view.player_models import shown_item, shown_skin, with_players
from voxelsea.game.client.view.signs import SignViews
from voxelsea.game.client.view.third_person import Perspective, third_person_camera
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.core.player import SEATED_EYE, STANDING_EYE
from voxelsea.game.player.sender import OVERHEAD
from voxelsea.game.protocol.requests import SetView
from voxelsea.game.scripting.entities import find
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.frame.scene import Hand, Items, Marks, Scene
from voxelsea.render.gl.context import is_software
from voxelsea.render.gl.objects import Framebuffer, read_pixels
from voxelsea.render.gl.targets import Size
from voxelsea.render.passes.hand import tip_of_tool
from voxelsea.render.renderer import Renderer
from voxelsea.world.base.records import without
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import plus
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.search.lod_heightmap import has_surface

_SHAKE_DEGREES = 3.0
_PITCH_FELT, _ROLL_FELT = 0.2, 0.3  # the shares of a boat's tilt that the camera takes
_PRECOMPILE_SIZE = (16, 16)
_UPDATE_SECONDS = 0.003  # of each frame, for taking in finished jobs
_STREAMING_SHARE = 0.1  # of a frame's time
_QUICK_FRAME, _LONGEST_FRAME = 0.025, 0.5


class View:
    """What one player sees: it makes the camera and the scene of each frame, and has them drawn."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last_graphics: tuple[object, Graphics] | None = None
        self._settings = session.settings
        self.renderer = Renderer(session.world, self._graphics, session.pack)
        self._aim = AimMarks(session)
        self._figures = FigureModels(session)
        self._signs = SignViews(session)
        self._has_surface = has_surface(session.world.generator)
        self._last_tick = 0
        self._has_streamed = False  # in the last frame
        self.perspective = Perspective.FIRST_PERSON

    @property
    def is_first_person(self) -> bool:
        is_overhead = self._session.sender.view_overrides.camera is not None
        return self.perspective == Perspective.FIRST_PERSON and not is_overhead

    def cycle_perspective(self) -> None:
        self.choose_perspective((self.perspective + 1) % len(Perspective))

    def choose_perspective(self, number: int) -> None:
        """It also takes the camera back from a script."""
        self._session.sender.view_overrides.camera = None
        self.perspective = Perspective(number)
        self._session.bodies.show_own(not self.is_first_person)

    def eye(self, blend: float = 1.0) -> Point:
        """Where the player's eye is. The camera is there only in first person."""
        ride = self._session.player.ride
        if ride and (boat := self._own_boat(blend)):
            return boat.above_seat(ride.seat, SEATED_EYE)
        before = self._session.previous_eye
        now = self._session.eye
        x, y, z = (a + (b - a) * blend for a, b in zip(before, now, strict=True))
        return x, y, z

    def camera(self, size: Size, blend: float = 1.0, zoom: float = 1.0) -> Camera:
        """`blend` is how far the picture is from the last tick but one to the last."""
        player = self._session.player
        settings = self._settings
        sway, nod = self._shake(blend)
        has_horizon = self._has_surface and settings.horizon_distance > settings.view_distance
        camera = Camera(
            self.eye(blend),
            player.yaw + sway,
            player.pitch + nod,
            settings.field_of_view * zoom,
            size,
            settings.view_distance,
            settings.horizon_distance if has_horizon else 0,
        )
        if overhead := self._overhead(blend):
            return replace(camera, eye=overhead, pitch=90)
        if boat := self._own_boat(blend):
            camera = self._aboard(camera, boat, blend)
        if self.is_first_person:
            return camera
        return third_person_camera(self._session.grid, camera, self.perspective)

    def update(self, camera: Camera, seconds: float = _UPDATE_SECONDS) -> None:
        """One frame's share of streaming and meshing. With no time, it only shows the edits."""
        deadline = time.perf_counter() + seconds if seconds else None
        self._report_view(camera)
        if deadline:
            self._session.poll(seconds)
        self._report_weather()
        self.renderer.use_pack(self._session.pack)
        self.renderer.update(camera, deadline)

    def keep_up(self, camera: Camera, frame_seconds: float) -> None:
        """Updates for longer after a slow frame, or streaming would be as slow as the drawing.

        A quick frame that has had a tick leaves it to the next, so that all take about as long.
        """
        tick = self._session.clock.tick
        is_busy = tick != self._last_tick and frame_seconds < _QUICK_FRAME and self._has_streamed
        self._last_tick = tick
        self._has_streamed = not is_busy
        self.update(camera, 0 if is_busy else min(frame_seconds, _LONGEST_FRAME) * _STREAMING_SHARE)

    def complete(self, camera: Camera) -> None:
        """Waits until all that a camera could see has loaded, and is ready to draw."""
        self._report_view(camera)
        self._report_weather()
        self.renderer.use_pack(self._session.pack)
        self._session.simulation.update_load_areas()
        world = self._session.world
        with world.pool.hurrying(), world.streamer.pinned(camera.load_area.working_set()):
            self.renderer.complete(camera)

    def draw(self, camera: Camera, blend: float = 1.0, hand: Hand | None = None) -> None:
        """With a hand comes the outline of what it could reach."""
        self.renderer.draw(camera, self._scene(camera, blend, hand))

    def precompile(self) -> None:
        camera = self.camera(_PRECOMPILE_SIZE)
        with Framebuffer(camera.size):
            self.renderer.precompile(camera, self._scene(camera, 1, self._still_hand()))

    def photograph(self, size: Size, overlay: Callable[[Size], None] | None = None) -> Image.Image:
        """The finished view: it waits for everything in sight."""
        # Where the camera goes may depend on what has loaded, and on the waves there.
        if self._session.player.ride or not self.is_first_person:
            self.complete(self.camera(size))
        camera = self.camera(size)
        self.complete(camera)
        self._session.bodies.catch_up()
        self._session.figures.catch_up()
        with Framebuffer(size):
            self.draw(camera, hand=self._still_hand() if overlay else None)
            if overlay:
                overlay(size)
            return read_pixels(size)

    def _overhead(self, blend: float) -> Point | None:
        """Where a script has put the camera, if it has."""
        session = self._session
        overrides = session.sender.view_overrides
        if overrides.camera == session.player.number:
            return plus(self.eye(blend), (0, 1, 0), OVERHEAD - STANDING_EYE)
        if isinstance(overrides.camera, int):
            if followed := find(session.sim, overrides.camera):
                return plus(followed.position, (0, 1, 0), OVERHEAD)
            overrides.camera = None
        return overrides.camera

    def _graphics(self) -> Graphics:
        """The renderer's options. It asks several times a frame, so the last ones are kept."""
        sight = self._session.player.sight
        inputs = msgspec.structs.astuple(self._settings), sight
        if self._last_graphics is None or self._last_graphics[0] != inputs:
            graphics = self._settings.graphics(software=is_software())
            self._last_graphics = inputs, graphics.with_clearer_water(sight)
        return self._last_graphics[1]

    def _report_view(self, camera: Camera) -> None:
        self._session.bodies.show_own(not self.is_first_person)
        view = SetView(camera.distance, camera.view_angle)
        if view != self._session.view:
            self._session.send(view)

    def _report_weather(self) -> None:
        weather = self._session.sim.weather.state
        self.renderer.maps_shelter = weather.rain > 0 or weather.wetness > 0

    def _shake(self, blend: float) -> tuple[float, float]:
        """What a blast adds to the yaw and the pitch."""
        if not self._settings.camera_shake:
            return 0, 0
        degrees = _SHAKE_DEGREES * (self._session.effects.shake * SHAKE_KEEP**blend)
        moment = self._session.clock.tick + blend
        return degrees * math.sin(2.3 * moment), degrees * math.sin(3.1 * moment + 1)

    def _still_hand(self) -> Hand:
        session = self._session
        player = session.player
        gripped = bool(player.inventory.held_type.tool)
        skin = shown_skin(session, player)
        return Hand(shown_item(player), 0, 0, (0, 0), gripped=gripped, skin=skin)

    def _seconds(self, blend: float) -> float:
        return (self._session.clock.tick + blend - 1) / TICKS_PER_SECOND

    def _wave_lifts(self, eye: Point, blend: float) -> WaveLifts:
        weather = self._session.effects.lightning.scene_weather(blend)
        seconds = self._seconds(blend)
        return functools.partial(
            self.renderer.wave_lifts, eye=eye, seconds=seconds, weather=weather
        )

    def _own_boat(self, blend: float) -> FloatingBoat | None:
        session = self._session
        if not session.player.ride:
            return None
        session.boats.catch_up()
        boat = session.boats.by_id.get(session.player.ride.boat)
        return FloatingBoat(boat, blend, self._wave_lifts(session.eye, blend)) if boat else None

    def _aboard(self, camera: Camera, boat: FloatingBoat, blend: float) -> Camera:
        """The camera turns evenly with the boat, and tilts a little with it."""
        yaw = camera.yaw - (1 - blend) * self._session.boats.own_turn
        is_felt = self.is_first_person and self._settings.view_bobbing
        pitch, roll = boat.tilt_seen(yaw) if is_felt else (0, 0)
        pitch = camera.pitch + _PITCH_FELT * pitch
        return replace(camera, yaw=yaw, pitch=pitch, roll=_ROLL_FELT * roll)

    def _with_players_and_boats(self, scene: Scene, camera: Camera, blend: float) -> Scene:
        session = self._session
        session.boats.catch_up()
        if not (session.boats.by_id or session.lines.by_name):
            return with_players(scene, session, camera, blend, {})[0]
        lifts = self._wave_lifts(camera.eye, blend)
        boats = {
            number: FloatingBoat(boat, blend, lifts)
            for number, boat in session.boats.by_id.items()
            if boat.may_show(camera)
        }
        scene, rod_tips = with_players(scene, session, camera, blend, boats)
        if self.is_first_person and session.player.bobber:
            tip = tip_of_tool(camera, scene.hand or self._still_hand())
            rod_tips[session.player.name] = np.add(camera.eye, tip.to_tuple())
        return with_boats(scene, session, camera, blend, boats, rod_tips, lifts)

    def _scene(self, camera: Camera, blend: float, hand: Hand | None) -> Scene:
        session = self._session
        clock = session.clock
        effects = session.effects
        entities = session.grid.entities.all
        kinds = session.content.entity_kinds.tables
        particles = effects.particles.array
        if len(particles) and not self._graphics().wants("bubbles"):
            particles = without(particles, particles["kind"] == ParticleKind.BUBBLE)
        if session.player.is_spectator:
            hand = None
        held_block = session.inventory.held.removesuffix("_bucket")
        eye = camera.eye if self.is_first_person else self.eye(blend)
        wild_fish = fish_instances(session.sim.fish.array, session.sim.fish.habits, blend)
        kept_fish = kept_fish_instances(entities, session.content, clock.tick + blend, blend)
        scene = Scene(
            time=clock.time + (blend - 1 if clock.running else 0),
            seconds=self._seconds(blend),
            marks=self._aim.marks(eye) if hand else Marks(),
            moving_blocks=block_instances(entities, kinds, blend),
            drops=Items(session.content.items.numbered, item_instances(entities, kinds, blend)),
            fish=wild_fish.joined(kept_fish),
            particles=particle_instances(particles, blend),
            flash=(effects.flash_at, effects.flash * FLASH_KEEP**blend),
            lamp=session.grid.blocks.defaults.get(held_block, AIR),
            lamp_position=eye,
            hand=hand if self.is_first_person else None,
            weather=effects.lightning.scene_weather(blend),
            is_spectating=session.player.is_spectator,
            signs=self._signs.lines(camera),
        )
        scene = self._with_players_and_boats(scene, camera, blend)
        scene = self._figures.with_small_life(scene, camera, blend)
        return self._figures.with_entities(scene, camera, blend)
