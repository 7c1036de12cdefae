"""Pictures of a notebook, to check by eye.

python -m tools.look NOTEBOOK OUT          each live figure at its start and corners
python -m tools.look NOTEBOOK OUT --lab    the whole notebook, run in real JupyterLab, and
                                           each slider at both ends
"""

import argparse
import io
import shutil
from pathlib import Path

from PIL import Image

from tools import lab, scenes

PER_SHEET = 6
PAGE_HEIGHT = 1800


def save_sheets(pictures: list[bytes], out: Path, stem: str) -> None:
    """Write the pictures two abreast, a few to a file."""
    for first in range(0, len(pictures), PER_SHEET):
        images = [Image.open(io.BytesIO(png)) for png in pictures[first : first + PER_SHEET]]
        for image in images:
            image.thumbnail((900, 900))
        width, height = (max(image.size[i] for image in images) + 16 for i in (0, 1))
        sheet = Image.new("RGB", (2 * width, (len(images) + 1) // 2 * height), "silver")
        for i, image in enumerate(images):
            sheet.paste(image, (i % 2 * width + 8, i // 2 * height + 8))
        sheet.save(path := out / f"{stem}-{first // PER_SHEET}.png")
        print(path)


def look_at_corners(path: Path, out: Path) -> None:
    for found in scenes.live_figures(path):
        scene = found.scene
        pictures = [scene.still(place).png() for place in [scene.start, *scenes.corners(scene)]]
        save_sheets(pictures, out, f"{path.stem}-cell{found.cell}")


def look_in_lab(path: Path, out: Path, dark: bool, width: int) -> None:
    with lab.start() as jupyter:
        shutil.copy(path, jupyter.server.folder / "look.ipynb")
        notebook = jupyter.open("look.ipynb", dark=dark, size=(width, PAGE_HEIGHT))
        page = notebook.page
        notebook.command("application:toggle-left-area")
        notebook.run_all()
        page.wait_for_timeout(1500)
        scroller = page.locator(".jp-WindowedPanel-outer")
        view, whole = scroller.evaluate("node => [node.clientHeight, node.scrollHeight]")
        for number, top in enumerate(range(0, whole - view // 2, view - 100)):
            scroller.evaluate("(node, top) => node.scrollTo(0, top)", top)
            page.wait_for_timeout(300)
            scroller.screenshot(path=(shot := out / f"{path.stem}-page{number}.png"))
            print(shot)
        ends = []
        for figure in page.locator(".cs229-live").all():
            for key in ("Home", "End"):
                for handle in figure.locator(".noUi-handle").all():
                    handle.press(key)
                page.wait_for_timeout(700)
                ends.append(figure.screenshot())
        save_sheets(ends, out, f"{path.stem}-ends")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("notebook", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--lab", action="store_true")
    parser.add_argument("--dark", action="store_true", help="with --lab: the dark theme")
    parser.add_argument("--width", type=int, default=1100, help="with --lab: of the window")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    if args.lab:
        look_in_lab(args.notebook, args.out, args.dark, args.width)
    else:
        look_at_corners(args.notebook, args.out)


if __name__ == "__main__":
    main()
