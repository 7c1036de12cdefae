"""Figures in VS Code's widget manager, on a real kernel. The editor itself is not started."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from browser.front_ends import ANY_PLOT, LOCAL_FIT, move_any_plot, move_local_fit
from playwright.sync_api import expect

from tools.lab import Lab, serve

FROM_NPM = {
    "@vscode/jupyter-ipywidgets8@1.0.9": "package/dist/ipywidgets.js",
    "requirejs@2.3.7": "package/require.js",
}


@pytest.fixture
def files(tmp_path):
    """A folder with the page and its scripts."""
    if not (npm := shutil.which("npm")):
        pytest.skip("npm is not on PATH (on Debian: apt install npm)")
    for package, script in FROM_NPM.items():
        command = [npm, "pack", "--silent", "--prefer-offline", package]
        packed = subprocess.check_output(command, cwd=tmp_path, text=True).strip()
        with tarfile.open(tmp_path / packed) as archive:
            (tmp_path / Path(script).name).write_bytes(archive.extractfile(script).read())
    # The copy that VS Code takes from the kernel's environment when it may not download one.
    anywidget = Path(sys.prefix, "share/jupyter/nbextensions/anywidget/index.js")
    shutil.copy(anywidget, tmp_path / "anywidget.js")
    shutil.copy(Path(__file__).with_name("vs_code.html"), tmp_path)
    return tmp_path


def test_every_kind_of_control_moves_the_picture(browser, files):
    with serve() as server, Lab(server, browser).page() as lab:
        # JupyterLab only lends the page its way to reach a kernel.
        lab.goto(f"{server.url}/lab/tree/?token={server.token}")
        lab.wait_for_function("window.jupyterapp")
        lab.context.route(
            "**/outputs/*", lambda route: route.fulfill(path=files / Path(route.request.url).name)
        )
        errors = []
        with lab.expect_popup() as popup:
            lab.evaluate("void open('/outputs/vs_code.html')")
        page = popup.value
        page.on("pageerror", lambda error: errors.append(error))
        page.wait_for_function("'run' in window")
        for cell in (LOCAL_FIT, ANY_PLOT):
            page.evaluate("code => run(code)", cell)
        shown = page.locator(".cs229-live")
        expect(shown).to_have_count(2)
        move_local_fit(shown.first)
        move_any_plot(shown.last)
        assert errors == []
