"""How fair the checker is to a set of slips and right answers that it was not tuned to.

python -m benchmarks.fairness           the figures
python -m benchmarks.fairness --show    also each slip with its verdict, for labelling

Whether an answer passes is measured. Whether a verdict leads to the fix, or names a wrong cause or
place, is a model's label in labels.toml, which holds only while the verdict's digest is the same.
"""

import argparse
import hashlib
import tomllib
from pathlib import Path
from typing import Any

from benchmarks.checks import as_a_cell
from cs229nb import exercises

HERE = Path(__file__).parent


def verdict_on(answer: dict[str, Any]) -> exercises.Verdict:
    return exercises.check(answer["exercise"], as_a_cell(answer["code"])[answer["exercise"]])


def digest(verdict: exercises.Verdict) -> str:
    """Of its findings. The evidence is left out, since it quotes errors that are not ours."""
    words = "\n".join([verdict.heading, *(finding.text for finding in verdict.findings)])
    return hashlib.sha256(words.encode()).hexdigest()[:8]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--answers", type=Path, default=HERE / "answers.toml")
    options = parser.parse_args()
    answers = tomllib.loads(options.answers.read_text(encoding="utf-8"))
    labels = tomllib.loads((HERE / "labels.toml").read_text(encoding="utf-8"))

    refused = [n for n, answer in enumerate(answers["right"]) if not verdict_on(answer).passed]
    verdicts = list(map(verdict_on, answers["slip"]))
    for n, (slip, verdict) in enumerate(zip(answers["slip"], verdicts, strict=True)):
        if options.show:
            print(f"### slip {n}, digest {digest(verdict)}: {slip['what']} (lines {slip['lines']})")
            print(slip["code"], verdict, "", sep="\n")
    known = {
        n: label
        for n, verdict in enumerate(verdicts)
        if (label := labels.get(str(n), {})).get("digest") == digest(verdict)
    }
    rows = {
        "right answers that are refused": refused,
        "slips that pass": [n for n, verdict in enumerate(verdicts) if verdict.passed],
        "  with no remark that names the slip": [
            n for n in known if verdicts[n].passed and not known[n]["leads"]
        ],
        "slips whose verdict does not lead to the fix": [n for n in known if not known[n]["leads"]],
        "slips given a wrong cause or place": [n for n in known if known[n]["misleads"]],
        "verdicts with no label, or changed since": [
            n for n in range(len(verdicts)) if n not in known
        ],
    }
    print(f"{len(answers['right'])} right answers and {len(verdicts)} slips")
    for words, numbers in rows.items():
        print(f"{words:<46}{len(numbers):>4}  {' '.join(map(str, numbers[:20]))}")


if __name__ == "__main__":
    main()
