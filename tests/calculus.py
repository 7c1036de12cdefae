"""Finite differences, and settings for quick, repeatable property tests."""

import numpy as np
from hypothesis import settings

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def finite_differences(f, theta, h=1e-5):
    """The derivative of f along each entry of θ, one row each."""
    return np.array([(f(theta + d) - f(theta - d)) / (2 * h) for d in h * np.eye(len(theta))])
