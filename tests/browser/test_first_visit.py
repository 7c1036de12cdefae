"""What a learner sees on following the command's link, before running anything."""

import nbformat
from playwright.sync_api import expect


def test_the_link_shows_the_first_notebook_with_its_pictures_and_no_popup(lab):
    stored = nbformat.read(lab.server.folder / "start_here.ipynb", as_version=4)
    outputs = [output for cell in stored.cells for output in cell.get("outputs", [])]
    pictures = sum("image/png" in output.get("data", {}) for output in outputs)
    notebook = lab.open("start_here.ipynb")
    page, requests = notebook.page, []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{lab.server.url}/?token={lab.server.token}")
    notebook.wait_until_idle()
    assert notebook.script("() => panel.context.path") == "start_here.ipynb"
    assert pictures > 0
    expect(page.locator(".jp-OutputArea .jp-RenderedImage img")).to_have_count(pictures)
    assert page.locator(".jp-Dialog, .Toastify__toast").count() == 0
    assert [url for url in requests if not url.startswith((lab.server.url, "blob:"))] == []
