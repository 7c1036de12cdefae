import numpy as np
import pandas as pd
import pytest

from cs229nb import datasets
from cs229nb._types import PlainError
from cs229nb.datasets import Dataset

a, b = np.random.default_rng(0).normal(size=(2, 20))


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        (Dataset(a[:2], b[:2]), "has 2 rows"),
        (Dataset(0 * a, b), "nothing to predict from"),
        (Dataset(a, 0 * b), "same in every row"),
        (Dataset(a, np.arange(20) < 2), '"1" in only 2 rows'),
        (datasets.load("penguins"), "has 3 classes"),
        (pd.DataFrame({"x": a}), "not a DataFrame"),
    ],
)
def test_a_hopeless_table_gets_a_sentence(data, sentence):
    with pytest.raises(PlainError, match=sentence):
        datasets.vet(data)


def test_a_sound_table_passes_unchanged(capsys):
    data = Dataset(a, b)
    assert datasets.vet(data) is data
    assert capsys.readouterr().out.startswith("No constant column")


def test_constants_go_and_copies_are_named(capsys):
    data = Dataset(np.c_[0 * a, a, 3 - 2 * b], b, ["site", "a", "copy"])
    assert datasets.vet(data).x_labels == ("a", "copy")
    constant, copy = capsys.readouterr().out.replace("\n  ", " ").splitlines()
    assert '"site"' in constant and 'follows "copy" almost' in copy


def test_correlations_are_numpys_and_zero_for_a_constant():
    found = Dataset(np.c_[1e9 + a, 0 * a], a + b).correlations()
    assert found == pytest.approx([np.corrcoef(a, a + b)[0, 1], 0], abs=1e-6)


def test_several_classes_pass_on_request():
    penguins = datasets.load("penguins")
    assert datasets.vet(penguins, several_classes=True) is penguins


@pytest.mark.parametrize("code", [-999, 9999, -99.99])
def test_a_run_of_nines_far_from_the_rest_gets_advice_that_works(code):
    frame = pd.DataFrame({"x": [code, *range(90, 100)], "y": np.arange(11) / 2})
    [note] = datasets.read(frame).notes
    mended = eval(f"datasets.read(frame, {note.split('pass ')[1].rstrip('.')})")
    assert (len(mended), mended.notes) == (10, ())
