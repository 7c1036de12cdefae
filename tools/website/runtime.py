"""What lets a page run Python: Pyodide, numpy, the package and the editor, as files of the site.

The downloads are pinned in `supplies/`. They are fetched once, by npm and pip, and then cached.
"""

import hashlib
import importlib.metadata
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import platformdirs

import cs229nb
from cs229nb import bundled
from tools.website import SiteError
from tools.website.wheel import DATA
from tools.website.worker.drawing import is_for_drawing

HERE = Path(__file__).parent
SUPPLIES = HERE / "supplies"
PYODIDE = ("pyodide.asm.wasm", "python_stdlib.zip")
SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
NOT_RUN = (".pyi", ".pxd", ".h", ".c", ".a")
WITHOUT = "To publish pages that are only read, add --no-python."


@dataclass(frozen=True)
class Runtime:
    """`paths` says where each part is. A part that changes moves, so no browser has it stale."""

    files: dict[PurePosixPath, bytes]
    paths: dict[str, PurePosixPath]

    @property
    def size(self) -> int:
        """The bytes whose download the page counts."""
        counted = (".wasm", ".zip")
        return sum(len(content) for name, content in self.files.items() if name.suffix in counted)


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _run(what: str, command: Sequence[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join((done.stderr or done.stdout).strip().splitlines()[-8:])
        raise SiteError(f"{what} {WITHOUT}\n{said}")


def _program(name: str, advice: str) -> str:
    if path := shutil.which(name):
        return path
    raise SiteError(f"{name} is not on PATH, and the exercises need it. {advice} {WITHOUT}")


def _from_npm(work: Path, out: Path) -> None:
    npm = _program("npm", "Install Node.js, which has it.")
    failed = "npm could not fetch Pyodide and the editor. The first build needs the network."
    _run(failed, [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], work)
    bundle = ["editor.js", "--bundle", "--minify", "--global-name=Editor"]
    command = [npm, "exec", "--no", "--", "esbuild", *bundle, f"--outfile={out / 'editor.js'}"]
    _run("The editor could not be bundled.", command, work)
    modules = work / "node_modules"
    for name in (*PYODIDE, *SCRIPTS):
        # Some hosts do not know that .mjs is JavaScript.
        shutil.copy(modules / "pyodide" / name, out / name.replace(".mjs", ".js"))
    lock = json.loads((modules / "pyodide/pyodide-lock.json").read_bytes())
    (out / "pyodide-lock.json").write_text(json.dumps({"info": lock["info"], "packages": {}}))
    notices = [(SUPPLIES / "notice.txt").read_text("utf-8")]
    for path in sorted([*modules.glob("*/LICENSE"), *modules.glob("@*/*/LICENSE")]):
        notices.append(f"{path.parent.relative_to(modules)}\n\n{path.read_text('utf-8')}")
    (out / "licences.txt").write_text("\n\n".join(notices), "utf-8")


def _from_pypi(work: Path, out: Path) -> None:
    has_pip = any(importlib.metadata.distributions(name="pip"))
    pip = [sys.executable, "-m", "pip"] if has_pip else [_program("pip", "Install pip.")]
    info = json.loads((out / "pyodide-lock.json").read_bytes())["info"]
    wheel = [f"--platform=pyemscripten_{info['abi_version']}_wasm32", "--only-binary=:all:"]
    wheel += [f"--python-version={info['python']}", "--no-deps", "--requirement=requirements.txt"]
    failed = "pip could not fetch numpy for the browser. The first build needs the network."
    _run(failed, [*pip, "download", *wheel], work)
    with zipfile.ZipFile(next(work.glob("numpy-*.whl"))) as archive:
        names = [n for n in archive.namelist() if not ("/tests/" in n or n.endswith(NOT_RUN))]
        (out / "numpy.zip").write_bytes(_zipped({name: archive.read(name) for name in names}))


def _compile(work: Path, out: Path) -> None:
    try:
        _run("", [_program("node", ""), "compile.mjs", str(out)], work)
    except SiteError:
        print("This Node.js cannot run Pyodide, so pages will start Python later.", file=sys.stderr)
        for unfinished in out.glob("*.new"):
            unfinished.unlink()
    for compiled in out.glob("*.new"):
        compiled.replace(compiled.with_suffix(""))


def _supplies() -> Path:
    """The cache's folder for these pins. It appears whole or not at all."""
    cache = Path(os.environ.get("CS229NB_CACHE") or platformdirs.user_cache_dir("cs229nb"))
    pins = sorted(path for path in SUPPLIES.iterdir() if path.is_file())
    folder = cache.resolve() / _digest(path.read_bytes() for path in [Path(__file__), *pins])
    if not folder.is_dir():
        print("Fetching Pyodide, numpy and the editor, for the first build only.", file=sys.stderr)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
            work, out = Path(temporary), Path(temporary, "out")
            out.mkdir()
            for path in pins:
                shutil.copy(path, work)
            _from_npm(work, out)
            _from_pypi(work, out)
            _compile(work, out)
            try:
                out.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another build has just made it.
                    raise
    return folder


def _package() -> bytes:
    """cs229nb less what draws, its tables, and `worker/`, laid out as in site-packages."""
    root = Path(cs229nb.__file__).parents[1]
    files = {
        name: path.read_bytes()
        for path in (root / "cs229nb").rglob("*.py")
        if not is_for_drawing((name := path.relative_to(root).as_posix()).replace("/", "."))
    }
    files |= {f"cs229nb/data/{name}": (bundled.folder("data") / name).read_bytes() for name in DATA}
    files |= {f"tools/website/worker/{p.name}": p.read_bytes() for p in HERE.glob("worker/*.py")}
    return _zipped(files)


def gather() -> Runtime:
    supplies, package = _supplies(), _package()
    folder = PurePosixPath("python", supplies.name)
    paths = {"supplies": folder, "package": folder.with_name(f"cs229nb-{_digest([package])}.zip")}
    files = {folder / path.name: path.read_bytes() for path in supplies.iterdir()}
    return Runtime(files | {paths["package"]: package}, paths)
