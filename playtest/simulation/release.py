"""Which Cardwright this is. A client asks a worker for `RELEASE` by this name, so it must not move."""

from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

_PLAYING_FOLDERS = ("grammar", "dsl", "interpreter", "playtest")


def _digest() -> str:
    """Two checkouts may have one version number and other code. Git may give each other line endings."""
    digest = sha256()
    for name in _PLAYING_FOLDERS:
        for file in sorted(Path(str(files(f"cardwright.{name}"))).rglob("*"), key=Path.as_posix):
            if file.suffix in (".py", ".lark") and not file.name.startswith("."):
                digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


RELEASE = f"{version('cardwright')}+{_digest()}"
