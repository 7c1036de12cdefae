"""The built package is the whole course, and conda installs what pip does."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SHIPPED = {"cs229nb": "cs229nb", "data": "cs229nb/data", "notebooks": "cs229nb/notebooks"}
LITTER = shutil.ignore_patterns(".*", "__pycache__", "cs229-course")


def build(kind, source):
    command = [sys.executable, "-m", "hatchling", "build", "-t", kind]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    (built,) = (source / "dist").iterdir()
    return built


def files(folder):
    return {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A wheel made from an sdist, made from a checkout that has been worked in; and its sources."""
    work = tmp_path_factory.mktemp("build")
    checkout, expected = work / "checkout", set()
    for folder, place in SHIPPED.items():
        shutil.copytree(ROOT / folder, checkout / folder, ignore=LITTER)
        expected |= {f"{place}/{name}" for name in files(checkout / folder)}
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, checkout)
    for folder in (".ipynb_checkpoints", "cs229-course"):
        (checkout / "notebooks" / folder).mkdir()
        (checkout / "notebooks" / folder / "private.ipynb").write_text("{}")
    with tarfile.open(build("sdist", checkout)) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)
        sdist.extractall(work / "sdist")
    with zipfile.ZipFile(build("wheel", next((work / "sdist").iterdir()))) as wheel:
        wheel.extractall(work / "installed")
    return work / "installed", expected


def test_the_wheel_holds_the_code_data_and_notebooks_and_nothing_else(built):
    installed, expected = built
    assert {name for name in files(installed) if not name.startswith("cs229nb-")} == expected
    assert list(installed.glob("*.dist-info/licenses/LICENSE"))


def test_the_wheel_turns_on_the_server_extension_and_sets_nothing_else(built):
    (shared,) = built[0].glob("*.data")
    assert {name: json.loads(path.read_bytes()) for name, path in files(shared).items()} == {
        "data/etc/jupyter/jupyter_server_config.d/cs229nb.json": {
            "ServerApp": {"jpserver_extensions": {"cs229nb.saving": True}}
        }
    }


def test_the_wheel_works_outside_the_checkout(built, tmp_path):
    installed, expected = built
    code = (
        "from cs229nb import bundled, datasets\n"
        "from cs229nb.app import cli\n"
        "print(bundled.folder('data'), len(datasets.load('houses')), sep='\\n')\n"
        "cli.main(['mine', '--copy-only'])"
    )
    environment = os.environ | {"PYTHONPATH": str(installed)}
    command = [sys.executable, "-B", "-c", code]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert printed.splitlines()[:2] == [str(installed / "cs229nb/data"), "48"]
    copied = {f"cs229nb/notebooks/{name}" for name in files(tmp_path / "mine")}
    assert copied == {name for name in expected if name.startswith("cs229nb/notebooks/")}
    assert "cs229nb/notebooks/start_here.ipynb" in copied


def test_every_import_of_the_package_is_declared_with_a_lower_bound():
    modules = set()
    for path in (ROOT / "cs229nb").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    outside = {name.split(".")[0] for name in modules} - {"cs229nb", *sys.stdlib_module_names}
    providers = packages_distributions()
    imported = {canonicalize_name(providers.get(name, [name])[0]) for name in outside}
    declared = map(Requirement, PROJECT["project"]["dependencies"])
    bounded = {canonicalize_name(r.name) for r in declared if ">=" in str(r.specifier)}
    assert "numpy" in imported
    assert imported - bounded == set()


def test_conda_installs_what_the_course_and_its_tests_need():
    conda = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    linters = {"mypy", "pandas-stubs", "ruff"}
    listed = [*PROJECT["project"]["dependencies"], *PROJECT["dependency-groups"]["dev"]]
    # A marker only steers round a missing wheel, and conda needs no wheels.
    needed = {each for each in listed if isinstance(each, str) and ";" not in each} - linters
    python, *packages, pip, from_pip = conda["dependencies"]
    as_on_pypi = {
        p.replace("matplotlib-base", "matplotlib").replace("-python", "") for p in packages
    }
    assert as_on_pypi == needed
    assert python.removeprefix("python=") in SpecifierSet(PROJECT["project"]["requires-python"])
    assert (pip, from_pip) == ("pip", {"pip": ["-e ."]})
    assert conda["channels"] == ["conda-forge", "nodefaults"]
