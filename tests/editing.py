"""What people and their editors ordinarily do to a notebook. None of it destroys an answer."""

import copy

from nbformat import v4

NEW = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}


def like(cell, source, rng):
    """Another cell, as a copy or a split makes it: JupyterLab keeps metadata, and VS Code not."""
    metadata = copy.deepcopy(cell.metadata) if rng.random() < 0.5 else {}
    return NEW[cell.cell_type](source, metadata=metadata)


def holds(cell, work, kind):
    return any(text in cell.source for text in work[kind])


def duplicate(nb, i, rng, work):
    place = i + 1 if rng.random() < 0.7 else rng.randrange(len(nb.cells) + 1)
    nb.cells.insert(place, like(nb.cells[i], nb.cells[i].source, rng))


def move(nb, i, rng, work):
    place = rng.choice([max(i - 1, 0), i + 1, rng.randrange(len(nb.cells))])
    nb.cells.insert(place, nb.cells.pop(i))


def delete(nb, i, rng, work):
    if not any(holds(nb.cells[i], work, kind) for kind in work):
        del nb.cells[i]


def type_again(nb, i, rng, work):
    nb.cells[i] = NEW[nb.cells[i].cell_type](nb.cells[i].source)


def change_type(nb, i, rng, work):
    old = nb.cells[i]
    nb.cells[i] = NEW[rng.choice(list(NEW))](old.source, metadata=old.metadata, id=old.id)


def merge(nb, i, rng, work):
    """The result is like either cell. Code that is merged with its author's prose cannot run."""
    pair = nb.cells[i : i + 2]
    if not all(any(holds(cell, work, kind) for cell in pair) for kind in work):
        kept = rng.choice(pair)
        kept.source = rng.choice(["\n", "\n\n"]).join(cell.source for cell in pair)
        nb.cells[i : i + 2] = [kept]


def strip(nb, i, rng, work):
    nb.cells[i].metadata = {}


def split(nb, i, rng):
    cell = nb.cells[i]
    lines = cell.source.split("\n")
    at = rng.randrange(len(lines) + 1)
    halves = ["\n".join(lines[:at]), "\n".join(lines[at:])]
    kept = rng.randrange(2)
    cell.source = halves[kept]
    nb.cells.insert(i + 1 - kept, like(cell, halves[1 - kept], rng))


def jupyterlab(nb):
    nb.metadata.kernelspec = {"name": "conda-env-ml-py", "display_name": "ml"}


def vs_code(nb):
    """With an older format, it writes no IDs. On Windows a cell's lines may end in CRLF."""
    nb.nbformat_minor = 2
    nb.metadata = {"kernelspec": {"name": "python3", "display_name": ".venv"}, "orig_nbformat": 4}
    for cell in nb.cells:
        del cell["id"]
        cell.source = cell.source.replace("\n", "\r\n")
        cell.metadata["vscode"] = {"languageId": "plaintext"}


def colab(nb):
    nb.nbformat_minor = 0
    nb.metadata = {"colab": {"provenance": []}, "widgets": {"application/vnd.jupyter": {}}}
    for cell in nb.cells:
        cell.metadata = {"id": cell.pop("id"), "colab": {"base_uri": "https://localhost:8080/"}}


def bare(nb):
    """All that a converter, or pasting into a new notebook, leaves."""
    nb.metadata = {}
    nb.cells = [NEW[cell.cell_type](cell.source) for cell in nb.cells]


EDITS = [duplicate, move, delete, type_again, change_type, merge, strip]
EDITORS = [jupyterlab, vs_code, colab, bare]


def untidy(nb, rng, work):
    """Edit it at random. `work` has the texts of its answers, as "code" and as "markdown"."""

    def somewhere():
        """Half of the edits fall on an answer or beside one."""
        answers = [i for i, c in enumerate(nb.cells) if any(holds(c, work, k) for k in work)]
        near = rng.choice(answers or [0]) + rng.choice([-1, 0, 0, 1])
        return rng.choice([near % len(nb.cells), rng.randrange(len(nb.cells))])

    for _ in range(rng.randint(1, 10)):
        rng.choice(EDITS)(nb, somewhere(), rng, work)
    for _ in range(rng.randint(0, 3)):  # last, since half of a function cannot be moved alone
        split(nb, somewhere(), rng)
    rng.choice(EDITORS)(nb)
    return nb
