"""The tables in data/. They are plain numbers, so numpy reads them and pandas stays unloaded."""

from typing import NamedTuple

import numpy as np

from cs229nb import bundled
from cs229nb.datasets.dataset import Dataset
from cs229nb.datasets.names import Column, Columns, fold, no_such, x_and_y


class Table(NamedTuple):
    """The default x, fuller labels, and the classes of the default y, the last column."""

    x: tuple[str, ...]
    labels: dict[str, str]
    classes: tuple[str, ...] | None = None


TABLES = {
    "houses": Table(("area",), {"area": "living area (sq ft)", "price": "price ($1000s)"}),
    "motorcycle": Table(
        ("time",), {"time": "time after impact (ms)", "acceleration": "head acceleration (g)"}
    ),
    "tumours": Table(
        ("radius",),
        {"radius": "mean radius", "texture": "mean texture", "malignant": "diagnosis"},
        ("benign", "malignant"),
    ),
    "loans": Table(
        ("interest_rate", "amount", "income", "credit_used", "inquiries", "new_loans"),
        {
            "interest_rate": "interest rate (%)",
            "amount": "amount lent ($1000s)",
            "income": "annual income ($1000s)",
            "credit_used": "credit in use (% of limit)",
            "inquiries": "credit inquiries in 6 months",
            "new_loans": "loans opened in 12 months",
            "bad": "outcome",
        },
        ("good", "bad"),
    ),
    "co2": Table(("year",), {"ppm": "CO₂ (ppm)"}),
    "engel": Table(
        ("income",), {"income": "household income (francs)", "food": "spending on food (francs)"}
    ),
    "penguins": Table(
        ("bill_length", "bill_depth", "flipper_length", "body_mass"),
        {
            "bill_length": "bill length (mm)",
            "bill_depth": "bill depth (mm)",
            "flipper_length": "flipper length (mm)",
            "body_mass": "body mass (g)",
        },
        ("Adélie", "Chinstrap", "Gentoo"),
    ),
    "anscombe": Table(("x", "set"), {}),
    "meat": Table((), {"fat": "fat (%)"}),
    "weather": Table(
        ("day", "hour"),
        {"day": "day of the year", "hour": "hour of the day", "temperature": "temperature (°C)"},
    ),
}


def load(name: str, x: Columns | None = None, y: Column | None = None) -> Dataset:
    """One of the course's tables, with its usual columns unless `x` or `y` names others.

    `x` may be a list, or `...` for every column but y. Rows with a gap are dropped.
    """
    if not (table := TABLES.get(name := fold(name))):
        raise no_such("table", name, list(TABLES))
    header, *lines = (bundled.folder("data") / f"{name}.csv").read_text("utf-8").splitlines()
    names = header.split(",")
    _, target = x_and_y(..., -1 if y is None else y, names)
    usual = [column for column in table.x if column != names[target]] or ...
    inputs, _ = x_and_y(usual if x is None else x, names[target], names)
    values = np.loadtxt(
        lines, delimiter=",", usecols=[*inputs, target], converters=lambda s: float(s or "nan")
    )
    gaps = np.isnan(values).any(axis=1)
    labels = [table.labels.get(column, column.replace("_", " ")) for column in names]
    x_labels, x_names = (tuple(words[j] for j in inputs) for words in (labels, names))
    classes = table.classes if target == len(names) - 1 else None
    described = x_labels, labels[target], classes, x_names
    return Dataset(values[~gaps, :-1], values[~gaps, -1], *described, name, int(gaps.sum()))
