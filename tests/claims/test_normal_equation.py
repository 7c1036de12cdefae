"""What the prose of lecture2/3 says about numbers and dragged points."""

import numpy as np
import pytest
import statsmodels.api as sm

from cs229nb import datasets, features, figures, linear
from cs229nb._errors import PlainError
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
