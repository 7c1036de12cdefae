"""What is typed for a number is read as that number, or gets a sentence; never anything else."""

import contextlib
import math
import random
from decimal import Decimal

import pytest

from cs229nb._arguments.typed import read
from cs229nb._types import PlainError

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
OPENINGS = ["", "", " ", "J = ", "θ₁=", "h(20) ≈ ", "R^2 = ", "R²=", "~", "≈ ", "= ", "about "]
ENDINGS = ["", "", ".", "...", " \n", "g", " g.", "°"]


def decimal(rng):
    return Decimal(rng.randrange(1, 10 ** rng.randint(1, 8))).scaleb(-rng.randint(0, 4))


def spellings(rng):
    """Texts that can mean only one number, each with that number."""
    number, power, (a, b) = decimal(rng), rng.randint(-9, 9), rng.sample(range(1, 99), 2)
    gap = rng.choice(["", " "])
    times, over = (gap + rng.choice(signs) + gap for signs in ("*×·x", "/÷"))
    raised = rng.choice([f"^{power}", f"**{power}", f"^({power})", str(power).translate(RAISED)])
    return {
        f"{number:f}": number,
        f"{number:f}".removeprefix("0"): number,
        f"{number:,.4f}": number,
        f"{number:,f}".replace(",", rng.choice(" \u202f_")): number,
        f"{number:,.4f}".replace(",", " ").replace(".", ","): number,
        f"{number:f}{rng.choice('eE')}{power}": number.scaleb(power),
        f"{number:f}{times}10{raised}": number.scaleb(power),
        f"{100 * number:f}{gap}%": number,
        f"{a}{over}{b}": a / b,
        f"({a} + {b}){over}{b}²": (a + b) / b**2,
        f"{a}{gap}¾": a + 0.75,
        rng.choice([f"sqrt({a})", f"√{a}", f"np.sqrt({a})", f"{a}^0.5"]): a**0.5,
        rng.choice([f"ln({a})", f"math.log({a})"]): math.log(a),
        rng.choice([f"exp({power})", f"e{raised}"]): math.exp(power),
        f"{rng.choice(['π', 'pi', 'np.pi'])}{over}{b}": math.pi / b,
    }


def test_every_usual_spelling_is_read():
    rng = random.Random(0)
    for _ in range(200):
        for spelling, number in spellings(rng).items():
            sign = rng.choice(["", "", "-", "−", "–"])
            text = rng.choice(OPENINGS) + sign + spelling + rng.choice(ENDINGS)
            expected = -float(number) if sign else float(number)
            assert read(text, "g") == pytest.approx(expected, rel=1e-12, abs=0), text


def test_a_comma_is_read_only_where_it_can_mean_one_thing():
    rng, meanings = random.Random(0), {}
    for number in (decimal(rng) for _ in range(2000)):
        for text in (f"{number:,f}", f"{number:f}".replace(".", ",")):
            meanings[text] = number
    refused = 0
    for text, number in meanings.items():
        both = text.replace(",", ""), text.replace(",", ".")
        if text.count(",") == 1 and f"{Decimal(both[0]):,f}" == text and "." not in text:
            refused += 1
            with pytest.raises(PlainError) as refusal:
                read(text)
            assert all(reading in str(refusal.value) for reading in both)
        else:
            assert read(text) == float(number), text
    assert 100 < refused < len(meanings) / 2


def test_letters_beside_a_number_are_never_dropped():
    rng = random.Random(0)
    for word in ["k", "x", "M", "e", "j", "kg", "mg", "in", "if", "π", "thousand", "!", "#", "'"]:
        for spelling in spellings(rng):
            with pytest.raises(PlainError):
                read(spelling + rng.choice(["", " "]) + word, "g")


UNCLEAR = [
    *["", ".", "six", "nan", "inf", "True", "sqrt", "exit()", "0x10", "1.2.3", "x10^2", "1//2"],
    *["2 3", "2, 3", "1,2,3", "(3,1)", "2,-1", "1/2,3/4", "2–3", "2.8±0.1", "1:4", "1 = 2"],
    *["1 1/2", "2.5½", "2x3", "2(3)", "1/2√2", "50+10%", "1/4%", "log(10)", "2x = 4"],
    *["1/0", "9^9^9", "1e999", "(-8)^0.5", "sqrt(-1)", "(" * 300, "-" * 9000 + "1"],
]


@pytest.mark.parametrize("text", UNCLEAR, ids=lambda text: text[:12])
def test_what_is_not_surely_one_number_is_refused(text):
    with pytest.raises(PlainError):
        read(text)


def test_no_text_raises_anything_but_a_sentence():
    rng = random.Random(0)
    pieces = [*"0123456789" * 2, *'..,, -−+*/^()%°=~e√π½²⁻_x\\"#\0٣５', "sqrt(", "np.", "or", "if"]
    finite = []
    for _ in range(5000):
        with contextlib.suppress(PlainError):
            finite.append(math.isfinite(read("".join(rng.choices(pieces, k=rng.randint(1, 7))))))
    assert len(finite) > 500
    assert all(finite)
