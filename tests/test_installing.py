"""What the README's commands install: no more than is needed, and nothing that must be compiled."""

import os
import re
import shutil
import subprocess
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

pytestmark = pytest.mark.skipif(not UV, reason="uv is not on PATH")


def uv(*words, given=None):
    command = [UV, *map(str, words), "--no-header", "--no-annotate"]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """With no lock file, as in a fresh clone."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "pyproject.toml", folder)
    return folder


def chosen_for(program, project):
    """The versions that the README's `uv run` takes for `program`, on all platforms at once."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    [options] = re.findall(rf"(?m)^python -m uv run (.*){program}$", readme)
    return uv("export", "--project", project, "--no-hashes", "--no-emit-project", *options.split())


def test_a_learner_gets_the_package_and_pip_and_no_more(project):
    def names(requirements):
        return set(re.findall(r"(?m)^[\w-]+", requirements))

    needed = names(uv("pip", "compile", "--universal", "--python-version=3.11", project / "pyproject.toml"))
    assert names(chosen_for("cs229nb", project)) == needed | {"pip"}


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_version_that_is_chosen_has_a_wheel(project, platform, python):
    """Installers choose the newest versions first, and only then look for their wheels."""
    resolve = ["pip", "compile", f"--python-platform={platform}", f"--python-version={python}"]
    by_pip = uv(*resolve, project / "pyproject.toml")
    for chosen in (by_pip, chosen_for("cs229nb", project), chosen_for("pytest", project)):
        assert "jupyterlab==" in uv(*resolve, "--only-binary=:all:", "-", given=chosen)
