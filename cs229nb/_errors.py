"""An error that a learner can act on from its message alone."""


class PlainError(ValueError):
    """A ValueError that a notebook shows as one sentence, with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
