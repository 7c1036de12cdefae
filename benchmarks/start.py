"""The README's start in a fresh clone, with an empty cache: its size, and the wait for a figure.

uv run python -m benchmarks.start
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from tools import lab

ROOT = Path(__file__).parents[1]
NOTEBOOK = "lecture2/1_linear_regression.ipynb"


def megabytes(folder: Path) -> float:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return sum(path.stat().st_size for path in files) / 1e6


def main() -> None:
    uv = os.environ.get("UV") or shutil.which("uv") or sys.exit("uv is not on PATH.")
    with tempfile.TemporaryDirectory() as name, lab.chromium() as browser:
        clone = Path(name, "clone")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        command = [uv, "run", "--quiet", f"--directory={clone}", "--no-dev", "cs229nb"]
        began = time.monotonic()

        def report(what: str) -> None:
            print(f"{what:<32}{time.monotonic() - began:6.1f} s", flush=True)

        with mock.patch.dict(os.environ, UV_CACHE_DIR=str(Path(name, "cache"))):
            subprocess.run([*command, "--version"], check=True, stdout=subprocess.DEVNULL)
            report("installed")
            with lab.serve(program=command) as server:
                notebook = lab.Lab(server, browser).open(NOTEBOOK)
                report("a notebook open, kernel ready")
                notebook.command("notebook:run-all-cells", wait=False)
                notebook.page.locator(".cs229-live svg").first.wait_for(state="attached")
                report("the first live figure")
        print(f"{'on the disk':<32}{megabytes(clone / '.venv'):6.0f} MB")


if __name__ == "__main__":
    main()
