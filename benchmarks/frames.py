"""Time one frame in Python, at every position of every control, each on its first visit.

uv run python -m benchmarks.frames [NOTEBOOK...]
"""

import argparse
import time
from pathlib import Path

import numpy as np

from cs229nb.app.cli import course_notebooks
from cs229nb.live.scene import Scene
from tools import scenes

REPEATS = 3


def milliseconds(scene: Scene) -> list[float]:
    sweeps = [position for name in scene.controls for position in scenes.sweep(scene, name)]
    times = []
    for position in [*scenes.corners(scene), *sweeps]:
        began = time.perf_counter()
        scene.frame(position)
        times.append(1000 * (time.perf_counter() - began))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: the whole course")
    every: list[float] = []
    for path in parser.parse_args().notebooks or course_notebooks():
        # The notebook is run afresh each time, so no cache is warm; the least time drops the noise.
        for runs in zip(*(scenes.live_figures(path) for _ in range(REPEATS)), strict=True):
            times = np.min([milliseconds(found.scene) for found in runs], axis=0)
            scene = runs[0].scene
            size = max(len(scene.still(place).svg) for place in scenes.corners(scene)) / 1000
            print(
                f"{path.stem:32}cell {runs[0].cell:<3} median {np.median(times):5.1f} ms"
                f"  worst {times.max():5.1f} ms  up to {size:3.0f} kB",
                flush=True,
            )
            every.extend(times)
    print(f"{len(every)} frames: median {np.median(every):.1f} ms, worst {max(every):.1f} ms")


if __name__ == "__main__":
    main()
