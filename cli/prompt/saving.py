"""Where saved games are kept, and writing them so that neither a failure nor another game can spoil one."""

import errno
import os
import re
import secrets
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ...dsl.base.shell import command_line, quoted
from ...dsl.reader.files import as_stored
from ...interpreter import IllegalAction, SetupError
from ...interpreter.engine import MAX_SAVE_BYTES, MAX_SAVED_ACTIONS, Record, SaveError, read_record
from ...tabletop.match import Match
from ...tabletop.openings import saved_match
from ..files import clear_leftovers, clear_leftovers_of, write_file
from ..terminal.screen import Screen

Stamp = tuple[int, int, int]


def autosave_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("cardwright", appauthor=False) / "autosaves"


def latest_autosave() -> Path | None:
    files = [file for file in autosave_folder().glob("*.json") if file.is_file()]
    return max(files, key=lambda file: file.stat().st_mtime_ns, default=None)


def named_or_latest(file: Path | None) -> Path:
    if file := file or latest_autosave():
        return as_stored(file)
    raise click.ClickException(
        f"there is no autosave in {autosave_folder()} yet; name a saved game, or play one"
    )


@contextmanager
def opened(file: Path) -> Iterator[Match]:
    """A saved game at its beginning. Damage may show only as the block replays it."""
    try:
        yield saved_match(read_save(file), f"the ruleset in {file}")
    except SaveError as error:
        raise click.ClickException(f"cannot open {file}: {error}") from None
    except (SetupError, IllegalAction) as error:
        raise click.ClickException(f"cannot open {file}: it is damaged: {error}") from None


def read_save(path: Path) -> Record:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise SaveError("it is not a regular file")
        with path.open("rb") as file:
            return read_record(file.read(MAX_SAVE_BYTES + 1))
    except OSError as error:
        raise SaveError(f"it cannot be read: {error.strerror}") from None


def _stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _new_autosave(record: Record) -> Path:
    game = re.sub(r"[^A-Za-z0-9]+", "-", Path(record.game).stem)[:40].strip("-") or "game"
    return autosave_folder() / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.json"


def _write_record(path: Path, record: Record) -> None:
    content = record.text().encode(errors="replace")
    if len(content) > MAX_SAVE_BYTES or len(record.actions) > MAX_SAVED_ACTIONS:
        raise OSError(errno.EFBIG, "The game is too long to be opened again")
    try:
        write_file(path, content)
    except FileNotFoundError:  # another game, just starting, may have taken the temporary for a stale one
        write_file(path, content)


class Saver:
    """Keeps one game in one file, which is an autosave of its own unless a path is given."""

    def __init__(self, screen: Screen, path: Path | None, saved: Record | None = None) -> None:
        """`saved` is what the file holds already, if that is this game."""
        self._screen = screen
        self.path, self._saved = path, saved
        self._stamp = _stamp(path) if path else None
        self._complaint = ""
        clear_leftovers(autosave_folder(), "*")
        if path:
            clear_leftovers_of(path)

    def is_another_file(self, path: Path) -> bool:
        return os.path.lexists(path) and (self._stamp is None or _stamp(path) != self._stamp)

    def save(self, record: Record) -> bool:
        """A failure is told once, however many decisions it lasts."""
        if self.path and _stamp(self.path) not in (None, self._stamp):
            self._screen.write(f"Something else has written {self.path}, so it is left alone.", "warning")
            self.path = None
        if self.path and record == self._saved and _stamp(self.path):
            return True
        return self._write(record, self.path)

    def save_as(self, record: Record, path: Path | None) -> bool:
        self._complaint = ""
        return self._write(record, path) if path else self.save(record)

    def _write(self, record: Record, given: Path | None) -> bool:
        path = given or _new_autosave(record)
        try:
            if not given:
                path.parent.mkdir(parents=True, exist_ok=True)
            _write_record(path, record)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            complaint = f"The game could not be saved to {given or path.parent}: {cause}."
            if complaint != self._complaint:
                self._screen.write(f'{complaint} "save FILE" tries another place.', "warning")
            self._complaint = complaint
            return False
        self.path, self._saved, self._stamp, self._complaint = path, record, _stamp(path), ""
        return True

    def close(self, record: Record, is_over: bool) -> bool:
        """Saves for the last time, as an autosave if all else fails, and says how to come back."""
        if not (self.save(record) or (self.path and self._write(record, None))):
            self._screen.write("The game is not saved.", "warning")
            return False
        assert self.path is not None
        is_latest = self.path.parent == autosave_folder() and self.path == latest_autosave()
        verb = "replay" if is_over else "resume"
        command = f"cardwright {verb}" if is_latest else command_line(verb, self.path)
        self._screen.write(f"Saved. To {'see it again' if is_over else 'go on'}: {command}", "verbatim")
        return True

    def keep_a_copy(self, record: Record) -> None:
        """Puts aside a game that is about to lose some of its decisions."""
        copy = Saver(self._screen, None)
        if copy.save(record):
            self._screen.write(f"The game as it was is kept in {quoted(str(copy.path))}", "verbatim")
