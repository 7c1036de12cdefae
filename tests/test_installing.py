"""What the README's commands install: no more than is needed, and nothing that must be compiled.

An installer chooses the newest versions first, and only then looks for their wheels. So do these
tests. They need the package index.
"""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")
PLATFORMS = [
    f"{machine}-{system}"
    for system in ("unknown-linux-gnu", "apple-darwin", "pc-windows-msvc")
    for machine in ("x86_64", "aarch64")
]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# PyYAML and statsmodels have no wheels for older Pythons on ARM Windows.
OLDEST = {
    ("aarch64-pc-windows-msvc", "cs229nb"): "3.12",
    ("aarch64-pc-windows-msvc", "pytest"): "3.13",
}

pytestmark = pytest.mark.skipif(not UV, reason="uv is not on PATH")


def uv(*words, folder):
    done = subprocess.run([UV, *words], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The versions that each of the README's `uv run` lines takes in a fresh clone."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "pyproject.toml", folder)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for line in re.findall(r"(?m)^python -m uv run (.+)", readme):
        *options, program = line.split()
        uv("export", *options, "--no-emit-project", "-o", f"pylock.{program}.toml", folder=folder)
    return folder


def from_wheels(lock, target):
    """What installing `lock` would add. It fails if a version there has no wheel for `target`."""
    pretend = ["pip", "install", "--dry-run", "--target=nowhere", "--only-binary=:all:"]
    return uv(*pretend, *target, "-r", lock.name, folder=lock.parent)


def names(lock):
    return {each["name"] for each in tomllib.loads(lock.read_text(encoding="utf-8"))["packages"]}


def test_a_learner_gets_what_the_package_needs_and_pip(project):
    """The notebooks advise `%pip install`, so pip must be there."""
    alone = project / "pylock.alone.toml"
    uv("export", "--no-default-groups", "--no-emit-project", "-o", alone, folder=project)
    assert names(project / "pylock.cs229nb.toml") == names(alone) | {"pip"}


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("program", ["cs229nb", "pytest"])
def test_uv_run_needs_only_wheels(project, program, platform):
    for python in PYTHONS[PYTHONS.index(OLDEST.get((platform, program), PYTHONS[0])) :]:
        target = [f"--python-platform={platform}", f"--python-version={python}"]
        assert "jupyterlab==" in from_wheels(project / f"pylock.{program}.toml", target)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_pip_install_needs_only_wheels(project, platform):
    """pip chooses for one platform, and so may take newer versions than `uv run`."""
    target = [f"--python-platform={platform}", "--python-version=3.13"]
    lock = project / f"{platform}.txt"
    uv("pip", "compile", *target, "pyproject.toml", "-o", lock, folder=project)
    assert "jupyterlab==" in from_wheels(lock, target)
