"""The main path in real JupyterLab, in Firefox: slider, play, pointer, saving and reopening."""

import nbformat
import pytest

from tools import lab

marionette = pytest.importorskip("marionette_driver")
pytestmark = pytest.mark.skipif(
    lab.FIREFOX is None, reason="Firefox is not on PATH (on Debian: apt install firefox-esr)"
)

SOURCE = """from cs229nb import datasets, figures
from cs229nb.live import slider, steps
figures.moving_centres(datasets.load("penguins")).explore(k=slider(2, 4, 3), step=steps(3), seed=0)
"""
PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"
PICTURE = "[...document.querySelectorAll('.cs229-live *')].find(e => e.shadowRoot)?.shadowRoot"
PLAY = """[...document.querySelectorAll('.cs229-live button')]
  .find(button => (button.ariaLabel ?? button.title) == 'Play or pause')"""
STORED = """[...document.querySelectorAll('.jp-OutputArea img')]
  .some(image => image.naturalWidth > 300 && image.checkVisibility() && image.width > 300)"""
SELECTORS = """const $ = selector => document.querySelector(selector);
  const $$ = selector => [...document.querySelectorAll(selector)];"""


def script(browser, expression):
    """The expression's value in the page, where `$` and `$$` select as they do in the console."""
    return browser.execute_script(f"{SELECTORS} return {expression}", sandbox=None)


def until(browser, expression):
    wait = marionette.Wait(browser, timeout=lab.PATIENCE)
    return wait.until(lambda _: script(browser, expression), message=expression)


def says(browser, words):
    until(browser, f"{PICTURE}?.querySelector('figcaption')?.textContent.includes('{words}')")


def drag(browser, element, distance):
    """Press on the element's middle, and let go so many pixels to the right."""
    mouse = browser.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(0, 0, origin=element).pointer_down()
    mouse.pointer_move(distance, 0, duration=200, origin=element).pointer_up().perform()


def load(browser, server):
    browser.navigate(f"{server.url}/lab/tree/main.ipynb?token={server.token}")
    until(browser, f"{KERNEL}?.status == 'idle' && {KERNEL}.connectionStatus == 'connected'")
    until(browser, "!document.querySelector('#jupyterlab-splash')")


def test_slider_play_pointer_and_reopening():
    with lab.serve() as server, lab.firefox() as browser:
        path = server.folder / "main.ipynb"
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(SOURCE)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)
        load(browser, server)
        script(browser, "jupyterapp.commands.execute('notebook:run-all-cells')")
        says(browser, "At the start, with k = 3")

        handle = until(browser, "document.querySelector('.cs229-live .noUi-handle')")
        drag(browser, handle, 300)
        says(browser, "At the start, with k = 4")

        region = until(browser, f"{PICTURE}.querySelector('.region')")
        drag(browser, region, 20)
        says(browser, "After 3 steps, with k = 4")
        drag(browser, region, -int(region.rect["width"] / 2))
        says(browser, "At the start, with k = 4")

        until(browser, PLAY).click()
        says(browser, "After 3 steps, with k = 4")

        script(browser, f"{PANEL}.context.save()")
        script(browser, f"{PANEL}.sessionContext.shutdown()")
        load(browser, server)
        until(browser, STORED)
        assert "Error displaying" not in script(browser, "document.body.innerText")
