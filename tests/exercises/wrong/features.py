"""Wrong answers, each with the names that its verdict must give."""

import numpy as np
from exercises.wrong.common import ones

WRONG = {
    "powers": [
        ("multiples", lambda x, d: np.column_stack([x * j for j in range(d + 1)])),
        ("repeated squaring", lambda x, d: ones(np.transpose([x**2**j for j in range(d)]))),
        ("no intercept", lambda x, d: np.column_stack([x**j for j in range(1, d + 1)])),
        ("intercept twice", lambda x, d: ones(x[:, None] ** range(d + 1))),
        ("top power missing", lambda x, d: np.column_stack([x**j for j in range(d)])),
        ("reversed", lambda x, d: np.vander(x, d + 1)),
        ("transposed", lambda x, d: np.array([x**j for j in range(d + 1)])),
        ("top power missing + reversed", np.vander),
    ],
}
