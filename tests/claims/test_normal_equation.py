"""What the prose of lecture2/3 says about numbers and dragged points."""

import numpy as np
import pytest
import statsmodels.api as sm

from cs229nb import datasets, features, figures, linear
from cs229nb._types import PlainError
from cs229nb.exercises.catalogue.contents import QUESTIONS
from cs229nb.figures.shared import space
from cs229nb.live import Drag
from cs229nb.live.scene import Scene

houses = datasets.load("houses", x=["area", "bedrooms"])
X, y = features.add_intercept(houses.x), houses.y
anscombe = datasets.load("anscombe")


@pytest.fixture(scope="module")
def figure():
    return figures.least_squares_by_hand(anscombe, by="set")


def drag(figure, group, pressed, to, moves=()):
    ((ax, follow),) = figure.pointer.items()
    return follow(Drag(ax, *to, pressed), {"group": group, "moves": list(moves)})["moves"]


def after(figure, group, pressed, to):
    """The intercept, slope and J in the caption, after one drag."""
    words = figure.at(group=group, moves=drag(figure, group, pressed, to)).caption.split()
    slope = float(words[4].rstrip("x,")) * (1 if words[3] == "+" else -1)
    return float(words[2].replace("−", "-")), slope, float(words[-1].rstrip("."))


@pytest.mark.parametrize("group", [1, 2, 3, 4])
def test_all_four_sets_give_one_line(figure, group):
    assert figure.at(group=group).caption.startswith("h(x) = 3 + 0.5x, with J = 0.6")


def test_the_middle_point_lifts_the_line_and_the_end_point_turns_it(figure):
    intercept, slope, _ = after(figure, 1, (9, 8.8), (9, 12.8))
    assert intercept > 3.3 and slope == 0.5
    assert after(figure, 1, (14, 10), (14, 14))[1] > 0.65


def test_without_its_stray_set_3_is_a_straight_row(figure):
    assert after(figure, 3, (13, 12.7), (13, 8.5))[2] < 0.01


@pytest.mark.parametrize("to", [(19, 3), (12, 13), (4, 10)])
def test_in_set_4_the_line_follows_the_lone_point(figure, to):
    intercept, slope, _ = after(figure, 4, (19, 12.5), to)
    assert intercept + slope * to[0] == pytest.approx(to[1], abs=0.02)


def test_when_the_lone_point_joins_the_rest_the_columns_are_dependent(figure):
    moves = drag(figure, 4, (19, 12.5), (8.07, 12))
    assert "dependent" in figure.at(group=4, moves=moves).caption


def by_arrows(figure, group, point):
    """The moves that plain arrow keys can make with this point: from the middle, 2% at a time."""
    scene = Scene(figure, figure.settings({"group": group}))
    (ax,) = scene.regions
    pressed = np.round(ax.transLimits.transform(point) * 50) / 50
    places = [[across / 50, up / 50] for across in range(51) for up in range(51)]
    return [scene.dragged(scene.start, 0, pressed.tolist(), now)[0] for now in places]


@pytest.mark.parametrize(
    ("group", "point", "x"), [(1, (9, 8.81), 9), (1, (14, 9.96), 14), (4, (19, 12.5), 8)]
)
def test_plain_arrow_keys_reach_each_x_that_the_prose_asks_for(figure, group, point, x):
    assert x in {moves[0][2] for moves in by_arrows(figure, group, point)}


def test_plain_arrow_keys_bring_the_stray_into_the_row(figure):
    down = [moves for moves in by_arrows(figure, 3, (13, 12.74)) if moves[0][2] == 13]
    captions = [figure.at(group=3, moves=moves).caption for moves in down]
    assert any("J = 0.00" in words or words.endswith("J = 0.") for words in captions)


def test_each_set_keeps_its_own_moves_and_a_moved_point_can_be_taken_again(figure):
    moves = drag(figure, 3, (13, 12.7), (18, 4))
    assert figure.at(group=1, moves=moves).svg == figure.at(group=1).svg
    ((*_, to_x, to_y),) = drag(figure, 3, (18, 4), (13, 9), moves)
    assert (to_x, to_y) == (13, 9)


def test_a_column_that_makes_no_groups_is_refused():
    with pytest.raises(PlainError, match="at most 8 values"):
        figures.least_squares_by_hand(houses, by="area")


def test_the_bedrooms_coefficient_is_the_slope_beyond_area_and_is_uncertain():
    both = sm.OLS(y, X).fit()
    left = [sm.OLS(column, X[:, :2]).fit().resid for column in (X[:, 2], y)]
    assert np.polyfit(*left, 1)[0] == pytest.approx(both.params[2])
    assert round(both.params[2]) == -14 and both.bse[2] > abs(both.params[2])
    assert round(np.polyfit(X[:, 2], y, 1)[0]) == 115


def test_dependent_columns_get_a_warning_and_the_shortest_theta():
    twice = np.column_stack([X, 0.0929 * X[:, 1]])
    with pytest.warns(linear.DependentColumnsWarning):
        theta = linear.normal_equation(twice, y)
    assert theta == pytest.approx(np.linalg.pinv(twice, rtol=1e-10) @ y)


@pytest.mark.parametrize(
    ("solve", "said"),
    [
        (lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y, "Your line fits just as well"),
        (lambda X, y: X.T @ y, "fits worse"),
        (lambda X, y: y, "shape (11,)"),
    ],
)
def test_the_learners_solution_is_drawn_or_explained(solve, said):
    figure = figures.least_squares_by_hand(anscombe, by="set", normal_equation=solve)
    assert said in figure.at(group=2).caption


def test_the_matrix_for_50_000_features_takes_20_gigabytes():
    assert np.broadcast_to(0.0, (50_000, 50_000)).nbytes == 20e9


def test_the_red_line_is_shortest_where_both_angles_are_right():
    figure = figures.the_projection()
    three, target = features.add_intercept([0, 2, 1]), np.array([1, 3, 5])
    fit = sm.OLS(target, three).fit()
    assert fit.params == pytest.approx([2, 1])
    assert 2 in figure.defaults["theta0"].values and 1 in figure.defaults["theta1"].values
    caption = figure.at(theta0=2, theta1=1).caption
    assert caption.count("90.0°") == 2 and f"length {np.sqrt(fit.ssr):.3f}" in caption
    side = three @ [0.5, -0.75]
    caption = figure.at(theta0=2.5, theta1=0.25).caption
    assert "90.0°" not in caption and f"length {np.sqrt(fit.ssr + side @ side):.3f}" in caption


@pytest.mark.parametrize(
    ("fit_on", "columns"), [("x₁ alone", [0, 1]), ("x₂ alone", [0, 2]), ("both", [0, 1, 2])]
)
def test_the_plane_is_the_least_squares_one(fit_on, columns):
    fit, theta = sm.OLS(y, X[:, columns]).fit(), np.zeros(3)
    theta[columns] = fit.params
    caption = figures.the_plane(houses).at(fit_on=fit_on).caption.replace("−", "-")
    assert f"θ₁ = {theta[1]:.3g} along x₁ and θ₂ = {theta[2]:.3g} along" in caption
    assert f"J = {fit.ssr / 96:.0f}." in caption


def test_from_the_side_the_bedrooms_run_from_left_to_right():
    controls = figures.the_plane(houses).defaults
    assert -90 in controls["turn"].values and 0 in controls["tilt"].values
    assert space.directions(-90, 0)[0] == pytest.approx([0, 1, 0])
    assert np.corrcoef(houses.x.T)[0, 1] > 0.8


def test_dependent_features_have_no_one_plane():
    twice = datasets.Dataset(np.outer(X[:, 1], [1, 0.0929]), y, ["feet", "metres"], "price")
    with pytest.raises(PlainError, match="dependent"):
        figures.the_plane(twice)


def test_the_third_residual():
    r = sm.OLS([5.0, -1, 7], features.add_intercept([0, 1, 3])).fit().resid
    r *= 4 / r[0]
    question = QUESTIONS["the_third_residual"]
    assert [question.right, *question.wrong] == pytest.approx([r[2], -4 / 2, -4, 0, r[1]])


def test_a_garage_alone():
    spaces = np.array([0, 0, 1, 1, 2, 2])
    area = 1000 + 400 * spaces + [-90, 90, -50, 50, 200, -200]
    alone = np.polyfit(spaces, 0.15 * area + 10 * spaces, 1)[0]
    question = QUESTIONS["a_garage_alone"]
    slips = [10, alone - 10, 20 - alone, 1000 * alone]
    assert [question.right, *question.wrong] == pytest.approx([alone, *slips])


def test_a_column_of_noise_lowers_the_cost_a_little_and_a_total_changes_nothing():
    def left(column):
        wider = np.column_stack([X, column])
        return np.sum((wider @ np.linalg.lstsq(wider, y)[0] - y) ** 2) / sm.OLS(y, X).fit().ssr

    assert all(0.75 < left(noise) < 1 for noise in np.random.default_rng(0).normal(size=(20, 48)))
    assert left(X[:, 1] + X[:, 2]) == pytest.approx(1)
