"""Record the notebooks of a release, so that an update can tell them from a learner's work.

python -m tools.release 0.2.0
"""

import argparse
from pathlib import Path

from cs229nb import bundled
from cs229nb._notebook import cells, folders
from cs229nb.app.update import editions


def describe(folder: Path) -> dict[str, list[str]]:
    return {
        name: editions.describe(cells.parse((folder / name).read_bytes()))
        for name in folders.notebooks(folder)
    }


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("version")
    parser.add_argument("--notebooks", type=Path, default=bundled.folder("notebooks"))
    options = parser.parse_args(argv)
    path = editions.RELEASED / f"{options.version}.json"
    if path.exists():
        parser.error(f"{path} exists. Delete it first, but only if that release is not yet out.")
    path.write_bytes(cells.encode(describe(options.notebooks)))


if __name__ == "__main__":
    main()
