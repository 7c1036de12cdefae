import pytest

from cs229nb import datasets


@pytest.fixture
def read(tmp_path):
    """`datasets.read` on a file with this content."""

    def read(content, *columns, name="table.csv", saved_as="utf-8", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(saved_as))
        return datasets.read(path, *columns, **options)

    return read


@pytest.fixture
def read_x(read):
    """The Dataset whose x column has these cells, beside a y of whole numbers."""

    def read_x(*cells, separator="\t", **options):
        rows = (f'"{cell}"{separator}{10 + k}\n' for k, cell in enumerate(cells))
        return read(f"x{separator}y\n" + "".join(rows), "x", "y", **options)

    return read_x
