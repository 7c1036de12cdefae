"""Voilà and JupyterHub, started as docs/teaching.md says."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools import hub, lab

expect.set_options(timeout=60_000)


def moves(page):
    """Take the first slider to its far end, and see the caption follow."""
    figure = page.locator(".cs229-live", has=page.locator(".noUi-handle")).first
    caption = figure.locator("figcaption")
    expect(caption).to_contain_text("τ = 2")
    figure.locator(".noUi-handle").first.press("End")
    expect(caption).to_contain_text("τ = 30")


def test_voila_follows_a_link_between_notebooks_and_shows_live_figures(browser, tmp_path):
    pytest.importorskip("voila")
    [command] = re.findall(r"(?m)^uv run .*--extra voila (voila .+)", hub.MANUAL.read_text("utf-8"))
    program, *arguments = shlex.split(command)
    port = lab.free_port()
    command = [str(Path(hub.SCRIPTS, program)), *arguments, "--no-browser", f"--port={port}"]
    how = {"cwd": hub.MANUAL.parents[1], "env": lab.own_settings(tmp_path)}
    with lab.running(command, lambda: lab.listening(port), tmp_path / "log", **how):
        context = browser.new_context()
        context.set_default_timeout(lab.PATIENCE * 1000)
        listing = context.new_page()
        listing.goto(f"http://127.0.0.1:{port}")
        with listing.expect_popup() as opened:
            listing.get_by_text("start_here.ipynb").click()
        page = opened.value
        page.get_by_role("link", name="Locally weighted regression").first.click()
        moves(page)
        expect(page.get_by_text("import numpy")).to_have_count(0)
        context.close()


def test_several_users_of_a_hub_work_at_once_and_apart(browser, tmp_path):
    pytest.importorskip("jupyterhub")
    if not shutil.which("configurable-http-proxy"):
        pytest.skip("configurable-http-proxy is not on PATH")
    mend = "panel.content.widgets.map(cell => cell.model.sharedModel).forEach(cell => "
    mend += (
        "cell.source.includes('X * theta') && cell.setSource(cell.source.replace('X *', 'X @')))"
    )
    with hub.serve(tmp_path) as address:
        users = [hub.log_in(browser, address, tmp_path, name) for name in ("one", "two", "three")]
        for user in users:
            user.wait_until_idle()
        users[1].script(f"() => {mend}")
        for user in users:
            user.run_all()
        for user in users:
            user.page.locator(".jp-WindowedPanel-outer").evaluate("node => node.scrollTo(0, 0)")
            moves(user.page)
            user.save()
            user.page.close()
    passed = ["✓ Correct" in user.path.read_text("utf-8") for user in users]
    assert passed == [False, True, False]
