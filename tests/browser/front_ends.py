"""What a figure must do in a front end other than JupyterLab. Captions are also drawn here."""

from playwright.sync_api import expect

from cs229nb import datasets, figures

LOCAL_FIT = """from cs229nb import datasets, figures, live
fit = figures.local_fit(datasets.load("motorcycle"))
fit.explore(tau=live.log_slider(0.3, 30, 2), x0=live.slider(3, 57, 20))"""
ANY_PLOT = """import matplotlib.pyplot as plt
def plot(k, kind, on):
    plt.figure(figsize=(4, 1)).gca().plot([0, k])
    print(k, kind, on)
live.explore(plot, k=live.steps(3), kind=["a", "b"], on=live.tick())"""

expect.set_options(timeout=30_000)


def move_local_fit(figure):
    """By key, by dragging a slider, by typing, and by a click on the picture."""
    fit, mouse = figures.local_fit(datasets.load("motorcycle")), figure.page.mouse

    def shows(tau, x0):
        expect(figure.locator("figcaption")).to_have_text(fit.at(tau=tau, x0=x0).caption)
        expect(figure.locator(".widget-readout")).to_have_text([str(tau), str(x0)])

    shows(2, 20)
    figure.scroll_into_view_if_needed()
    handle = figure.get_by_role("slider", name="bandwidth τ")
    handle.press("ArrowRight")
    shows(2.2, 20)
    handle.hover()
    mouse.down()
    track = figure.locator(".slider-container").first.bounding_box()
    mouse.move(track["x"] + track["width"] + 20, track["y"], steps=5)
    mouse.up()
    shows(30, 20)
    figure.get_by_role("textbox").first.click()
    figure.page.keyboard.type("0.38\n")
    shows(0.4, 20)
    figure.get_by_role("application").first.click()
    shows(0.4, 30)  # the middle of 2.4 to 57.6


def move_any_plot(figure):
    """By the play button, a choice and a tick box."""
    caption = figure.locator("figcaption")
    expect(caption).to_have_text("0 a False")
    figure.scroll_into_view_if_needed()
    figure.get_by_role("button", name="Play or pause").first.click()
    expect(caption).to_have_text("3 a False")
    figure.get_by_role("button", name="b", exact=True).click()
    figure.get_by_role("checkbox").click()
    expect(caption).to_have_text("3 b True")
    figure.get_by_role("button", name="Back to the start").click()
    expect(caption).to_have_text("0 b True")
