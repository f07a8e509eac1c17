"""The script of the `scripting` benchmark. It has a process of its own, and the real `mcpi`."""

import itertools
import json
import random
import time

from mcpi.minecraft import Minecraft

_WOOL = 35
_GETTERS, _GETTERS_IN_A_LOOP, _BURST = 200, 1000, (100, 10, 100)
_ABOVE_THE_SPAWN = 10
_LONGEST_PAUSE = 0.03


def main(port: int) -> None:
    """Prints when it did each thing, by the clock that all processes share."""
    game = Minecraft.create("127.0.0.1", port)
    game.getBlock(0, 0, 0)
    rng = random.Random(1)
    asked_and_answered = []
    for _ in range(_GETTERS):
        time.sleep(rng.uniform(0, _LONGEST_PAUSE))  # so that it asks at any moment of a frame
        game.setBlock(0, _ABOVE_THE_SPAWN, 0, _WOOL, rng.randrange(16))
        asked = time.monotonic()
        game.getBlock(0, _ABOVE_THE_SPAWN, 0)
        asked_and_answered.append((asked, time.monotonic()))

    began = time.monotonic()
    for x in range(_GETTERS_IN_A_LOOP):
        game.getBlock(x % 16, 0, 0)
    loop_per_s = _GETTERS_IN_A_LOOP / (time.monotonic() - began)

    began = time.monotonic()
    for x, y, z in itertools.product(*map(range, _BURST)):
        game.setBlock(x, y + _ABOVE_THE_SPAWN, z, _WOOL, (x + y + z) % 16)
    is_done = game.getBlock(x, y + _ABOVE_THE_SPAWN, z) == _WOOL
    burst = began, time.monotonic()
    if not is_done:
        raise SystemExit("the last block was not set")
    print(json.dumps({"getters": asked_and_answered, "loop_per_s": loop_per_s, "burst": burst}))
