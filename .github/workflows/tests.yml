name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Every check, with the browsers. .ci/run takes them from Debian.
  linux:
    runs-on: ubuntu-latest
    container: python:3.13-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  # The README's commands, with grading. The tests that need a browser skip.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - run: python -m uv run --no-dev cs229nb --copy-only
      - run: python -m uv sync --extra grading
      - run: python -m uv run pytest
