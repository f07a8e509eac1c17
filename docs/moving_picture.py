"""Redraws the README's moving picture. `make gallery` runs this."""

import numpy as np
from PIL import Image

import voxelsea

SIZE = (640, 360)
FRAMES, FADE = 130, 10  # one a tick; the last few fade into the first, so that it loops
# The camera passes these, as x, y, z, yaw and pitch: over the reef, and up through the waves.
PATH = np.array(
    [
        (-92.0, 88.6, -524.0, -76, 9),
        (-86.0, 89.2, -522.6, -70, 4),
        (-81.0, 91.5, -521.5, -40, -16),
        (-79.0, 95.4, -520.5, 20, -6),
        (-80.0, 99.0, -519.5, 62, 4),
    ]
)


def along_path(share: float) -> list[float]:
    """A point of the Bezier curve that PATH controls."""
    points = PATH
    while len(points) > 1:
        points = (1 - share) * points[:-1] + share * points[1:]
    return list(points[0])


with voxelsea.open("moving", seed=3) as world:
    for line in ("set quality fancy", "fly on", "time set 5200", "time stop"):
        world.run(line)
    world.run("tp -76.5 87 -530.5")
    world.tick(200)
    frames = []
    for frame in range(FRAMES):
        world.run("tp {} {} {} {} {}".format(*along_path(frame / (FRAMES - 1))))
        world.tick(1)
        frames.append(world.screenshot(size=SIZE))

for step in range(FADE):
    frames[-FADE + step] = Image.blend(frames[-FADE + step], frames[0], (step + 1) / (FADE + 1))
frames[0].save("docs/pictures/dive.webp", append_images=frames[1:], duration=50, loop=0, quality=50)
