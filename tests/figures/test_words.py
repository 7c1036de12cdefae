import pytest

from cs229nb.figures.words import number


@pytest.mark.parametrize(
    ("value", "options", "text"),
    [
        (0.012345, {}, "0.0123"),
        (-14.43, {}, "−14.4"),
        (12345, {}, "12,300"),
        (999.7, {}, "1000"),
        (4.7e-7, {}, "4.7 × 10⁻⁷"),
        (1e12, {}, "10¹²"),
        (-0.0, {}, "0"),
        (float("nan"), {}, "undefined"),
        (1987.52, {"span": 40}, "1987.5"),
        (-1e-13, {"span": 200}, "0"),
        (1_700_000_123.4, {"span": 500}, "1,700,000,123"),
    ],
)
def test_numbers_read_as_a_person_would_write_them(value, options, text):
    assert number(value, **options) == text
