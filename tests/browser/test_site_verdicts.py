"""On generated answers, the site's Python gives the verdicts that JupyterLab's does."""

import random

from browser.sites import DESCENT
from exercises import generated
from exercises.cells import check

from cs229nb.exercises.catalogue.contents import EXERCISES

RUN = """async source => {
  const said = [], signal = new AbortController().signal;
  const options = { seconds: 300, signal, output: (one) => said.push(one) };
  await python.run({ above: [], source }, options);
  return said.at(-1);
}"""


def test_the_findings_are_the_same_word_for_word(visit):
    page, rng = visit(DESCENT), random.Random(0)
    differences = []
    for seed, name in enumerate(rng.choices(sorted(EXERCISES), k=25 * generated.LENGTH)):
        code = generated.answer(name, seed, slip=seed % 5 > 0)
        cell = f"{code}\nfrom cs229nb import exercises\nexercises.check('{name}', {name})"
        there, here = page.evaluate(RUN, cell), check(name, code)
        said = [here.heading, *(finding.text for finding in here.findings)]
        if [there["heading"], *there["findings"]] != said:
            differences.append((code, said, there["findings"]))
    assert differences == []
