"""One light figure, a local fit and its bell, drawn the four ways a user would otherwise pick."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.figure import Figure

from cs229nb import live, lwr
from cs229nb._types import Array

NAMES = ("interact", "ipympl", "plotly", "bqplot")

rng = np.random.default_rng(0)
x = np.sort(rng.uniform(0, 10, 133))
y = np.sin(x) + rng.normal(0, 0.25, x.size)
grid = np.linspace(0, 10, 300)


def curves(tau: float) -> tuple[Array, Array]:
    return lwr.predict(x, y, grid, tau), lwr.weights(grid, 5, tau)


def slider() -> Any:
    return ipywidgets.FloatSlider(1.0, min=0.2, max=3, step=0.02, description="tau")


def with_slider(view: Any, update: Callable[[Array, Array], None]) -> Any:
    tau = slider()
    tau.observe(lambda change: update(*curves(change.new)), "value")
    return ipywidgets.VBox([tau, view])


def plot(figure: Figure, tau: float) -> list[Any]:
    panels = figure.subplots(2, sharex=True, height_ratios=[3, 1])
    panels[0].scatter(x, y, s=14)
    return [ax.plot(grid, curve)[0] for ax, curve in zip(panels, curves(tau), strict=True)]


def with_pyplot(tau: float) -> None:
    import matplotlib.pyplot as plt

    plot(plt.figure(figsize=(8, 4.5)), tau)
    plt.show()


def interact() -> Any:
    return ipywidgets.interactive(with_pyplot, tau=slider())


def explore() -> Any:
    """Not a peer: the very function that `interact` is given, made live by this package."""
    return live.explore(with_pyplot, tau=live.slider(0.2, 3, 1.0, step=0.02))


def ipympl() -> Any:
    from ipympl.backend_nbagg import Canvas, FigureManager

    canvas = Canvas(Figure((8, 4.5)))
    canvas.manager = FigureManager(canvas, 0)
    top, bottom = plot(canvas.figure, 1.0)

    def update(fit: Array, bell: Array) -> None:
        top.set_ydata(fit)
        bottom.set_ydata(bell)
        canvas.draw_idle()

    return with_slider(canvas, update)


def plotly() -> Any:
    import plotly.graph_objects as go

    traces = [go.Scatter(x=x, y=y, mode="markers"), *(go.Scatter(x=grid, y=c) for c in curves(1.0))]
    figure = go.FigureWidget(traces, layout={"width": 800, "height": 450})

    def update(fit: Array, bell: Array) -> None:
        with figure.batch_update():
            figure.data[1].y, figure.data[2].y = fit, bell

    return with_slider(figure, update)


def bqplot() -> Any:
    import bqplot as bq

    scales = {"x": bq.LinearScale(), "y": bq.LinearScale(min=-2, max=2)}
    top, bottom = (bq.Lines(x=grid, y=curve, scales=scales) for curve in curves(1.0))
    axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
    marks = [bq.Scatter(x=x, y=y, scales=scales), top, bottom]

    def update(fit: Array, bell: Array) -> None:
        top.y, bottom.y = fit, bell

    size = {"width": "800px", "height": "450px"}
    return with_slider(bq.Figure(marks=marks, axes=axes, layout=size), update)
