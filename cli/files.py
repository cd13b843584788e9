"""The one way in which a file is written: whole, or not at all."""

import errno
import glob
import os
import secrets
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_LONGEST_STEM = 50
"""Of a temporary's name, in characters of up to four bytes each. A name may have 255 bytes."""


def write_file(path: Path, content: bytes, *, overwrite: bool = True) -> None:
    """Raises an OSError that names `path`, which is then as it was."""
    with whole_file(path, overwrite=overwrite) as write:
        write(content)


@contextmanager
def whole_file(path: Path, *, overwrite: bool = True) -> Iterator[Callable[[bytes], None]]:
    """`write_file` piece by piece. They go to a temporary, which becomes `path` if the block ends well."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".{_stem(target)}.{secrets.token_hex(4)}.tmp"
    with _naming(path):
        _check_replaceable(path, overwrite)
        clear_leftovers_of(target)
        file = temporary.open("xb")

    def write(content: bytes) -> None:
        with _naming(path):
            file.write(content)

    try:
        yield write
        with _naming(path):
            file.flush()
            os.fsync(file.fileno())
            file.close()
            _check_replaceable(path, overwrite)
            with suppress(OSError):
                shutil.copymode(target, temporary)
            temporary.replace(target)
    finally:
        with suppress(OSError):
            file.close()
        with suppress(OSError):
            temporary.unlink()


def _stem(target: Path) -> str:
    """The file's name, or a shorter one that no other file's temporaries have."""
    name = target.name
    return name if len(name) <= _LONGEST_STEM else f"{name[:_LONGEST_STEM]}{zlib.crc32(os.fsencode(name)):x}"


def clear_leftovers_of(path: Path) -> None:
    target = Path(os.path.realpath(path))
    clear_leftovers(target.parent, glob.escape(_stem(target)))


def clear_leftovers(folder: Path, pattern: str) -> None:
    """Removes what a killed run left of the files whose names match the pattern."""
    for temporary in folder.glob(f".{pattern}.{'[0-9a-f]' * 8}.tmp"):
        with suppress(OSError):
            temporary.unlink()


def _check_replaceable(path: Path, overwrite: bool) -> None:
    if os.path.lexists(path) and not overwrite:
        raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "It is not a regular file")
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """A failed write names no file, and the other failures name the temporary."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
