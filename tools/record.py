"""Record the README's picture of the τ slider, in real JupyterLab.

python -m tools.record docs/tau.gif
"""

import argparse
import io
from pathlib import Path

from PIL import Image

from tools import lab

CELL = """from cs229nb import datasets, figures
figures.local_fit(datasets.load("motorcycle")).explore(x0=25)"""
MOVES = ["ArrowLeft"] * 9 + ["ArrowRight"] * 20 + ["ArrowLeft"] * 11  # two stops each


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path)
    out = parser.parse_args().out
    shots = []
    with lab.start() as jupyter:
        notebook = jupyter.new([CELL], size=(1090, 900))
        notebook.run_all()
        figure = notebook.page.locator(".cs229-live")
        for key in MOVES:
            for _ in range(2):
                figure.locator(".noUi-handle").press(key)
            notebook.page.wait_for_timeout(300)
            shots.append(Image.open(io.BytesIO(figure.screenshot())).convert("RGB"))
    palette = shots[0].quantize(48, Image.Quantize.FASTOCTREE)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    first.save(out, save_all=True, append_images=rest, duration=130, loop=0)


if __name__ == "__main__":
    main()
