"""The course's figures. Each function returns an Explorer: call its `explore` or its `at`."""

from cs229nb.figures.beliefs import base_rate, coin_flips, posterior_lines
from cs229nb.figures.density import sum_of_bells
from cs229nb.figures.feature_maps import chosen_features, polynomial
from cs229nb.figures.gradient_descent import descent, feature_scaling
from cs229nb.figures.grouping import moving_centres, nearest_mean
from cs229nb.figures.linear_regression import cost_landscape
from cs229nb.figures.locally_weighted import choosing_tau, local_fit
from cs229nb.figures.logistic_climb import gradient_ascent, the_race, the_race_in_arithmetic
from cs229nb.figures.logistic_curve import ever_steeper, sigmoid_fit, why_not_a_line
from cs229nb.figures.many_training_sets import fits_by_degree, fits_by_penalty, fits_by_tau
from cs229nb.figures.model_selection import held_out_folds, learning_curves
from cs229nb.figures.noise_models import bells_on_a_line, noise_and_loss, noise_band
from cs229nb.figures.normal_equation import least_squares_by_hand
from cs229nb.figures.overview import scatter
from cs229nb.figures.own_table import choosing_threshold, contest, each_column
from cs229nb.figures.precision_and_recall import prevalence, threshold, two_means
from cs229nb.figures.projection import turn_the_view
from cs229nb.figures.small_batches import stochastic_descent
from cs229nb.figures.tangents import tangent_steps

__all__ = [
    "base_rate",
    "bells_on_a_line",
    "choosing_tau",
    "choosing_threshold",
    "chosen_features",
    "coin_flips",
    "contest",
    "cost_landscape",
    "descent",
    "each_column",
    "ever_steeper",
    "feature_scaling",
    "fits_by_degree",
    "fits_by_penalty",
    "fits_by_tau",
    "gradient_ascent",
    "held_out_folds",
    "learning_curves",
    "least_squares_by_hand",
    "local_fit",
    "moving_centres",
    "nearest_mean",
    "noise_and_loss",
    "noise_band",
    "polynomial",
    "posterior_lines",
    "prevalence",
    "scatter",
    "sigmoid_fit",
    "stochastic_descent",
    "sum_of_bells",
    "tangent_steps",
    "the_race",
    "the_race_in_arithmetic",
    "threshold",
    "turn_the_view",
    "two_means",
    "why_not_a_line",
]
