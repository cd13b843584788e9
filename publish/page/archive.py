"""The Python that a page runs, and the licences of all that it holds."""

from collections.abc import Iterator
from importlib import import_module, metadata
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .runtime import VERSION

_OURS = ("dsl", "grammar", "interpreter", "playtest", "publish", "tabletop")
_LIBRARIES = {"lark": "lark", "yaml": "PyYAML", "wcwidth": "wcwidth"}
"""By import, each one's name. All run without their compiled parts."""
_SUFFIXES = (".py", ".json", ".lark")


def python_archive() -> bytes:
    """A zip file, which is the same every time."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for package in (*(f"cardwright.{folder}" for folder in _OURS), *_LIBRARIES):
            (folder,) = map(Path, import_module(package).__path__)
            for path in sorted(path for path in folder.rglob("*") if path.suffix in _SUFFIXES):
                name = "/".join([*package.split("."), *path.relative_to(folder).parts])
                archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return content.getvalue()


def notices() -> Iterator[tuple[str, str]]:
    """Each part that others wrote, with its notice."""
    yield f"Pyodide {VERSION}", Path(__file__).with_name("pyodide_notices.txt").read_text("utf-8")
    for name in _LIBRARIES.values():
        files = (file for file in metadata.files(name) or () if file.name.upper().startswith("LICENSE"))
        yield f"{name} {metadata.version(name)}", "\n".join(file.read_text("utf-8") for file in files)
