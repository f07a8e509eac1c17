"""From an open window and an open world to playing."""

import contextlib
from collections.abc import Generator

from game.client.app import App
from game.client.screens.loading import Loading, Progress
from game.client.screens.playing import Playing
from game.client.stage import Stage
from game.client.window import Window
from game.settings import Settings
from game.simulation.session import Session
from world.warmup import warm_up
from world.world import World


def play(window: Window, world: World, settings: Settings) -> None:
    app = App(window, settings)
    with contextlib.closing(_load(app, world)) as work:
        app.show(Loading(app.canvas, work))
        try:
            app.run()
        finally:
            world.save()  # even after a crash


def _load(app: App, world: World) -> Generator[Progress, None, None]:
    with contextlib.closing(warm_up()) as compiling:
        for share in compiling:
            yield "Preparing the engine (slow only the first time)", share

    stage = Stage(app, Session(world, app.settings))
    renderer, most = stage.view.renderer, 1
    renderer.update(stage.camera)
    stage.view.rehearse()
    app.begin_canvas(app.size)
    while world.streamer.pending or renderer.meshes.busy:
        left = world.streamer.pending + renderer.meshes.pending
        most = max(most, left)
        yield "Building the world", 1 - left / most
        world.pool.wait()
        renderer.update(stage.camera)
    app.window.set_caption(f"Voxelsea - {world.file.origin.name}")
    app.show(Playing(stage))
