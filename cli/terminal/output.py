"""The one place where text reaches the terminal, so that a ruleset's text can never command it."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

import click

from ...dsl.base.characters import harmless
from ...dsl.base.diagnostics import Diagnostic
from ...dsl.base.plain_text import in_ascii

_ERROR_HANDLER = "cardwright-stand-in"


def echo(text: str = "", *, err: bool = False, nl: bool = True) -> None:
    """Write a result, or with `err` a message or progress. Control characters become visible marks."""
    click.echo(harmless(text), file=sys.stderr if err else sys.stdout, nl=nl)


def echo_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    if rendered := "\n\n".join(diagnostic.render() for diagnostic in diagnostics):
        echo(rendered, err=True)


class _ClosedOutput(io.TextIOBase):
    def write(self, text: str) -> int:
        return self.fileno()

    def fileno(self) -> int:
        raise OSError(errno.EBADF, "standard output is closed")


def prepare_streams() -> None:
    """Make sure that there are three, and that no character can fail to be read or written."""
    codecs.register_error(_ERROR_HANDLER, _stand_in)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout = sys.stdout or _ClosedOutput()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What goes to a file may be read back as a ruleset, so it must lose nothing.
            is_ours_to_choose = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(
                encoding="utf-8" if is_ours_to_choose else stream.encoding, errors=_ERROR_HANDLER
            )
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # or the classic console shows escape codes, and is never wiped


def keep_streams_to_ascii() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii", errors=stream.errors)


def drop_unwritable() -> None:
    """Or Python would try again as it exits, and report that in its own words and with its own status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return in_ascii(error.object[error.start : error.end]), error.end
