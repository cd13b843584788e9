"""The libraries that are installed only on request."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ImportError):
    """The message says how to install it."""


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the imports of an extra's libraries."""
    try:
        yield
    except ImportError as error:
        raise MissingExtra(
            f"{purpose} needs {error.name or 'a library'}, which is not installed. "
            f'In the folder of Cardwright, run: pip install ".[{extra}]"'
        ) from None
