"""Sets a template with Typst, whose wheel brings its own fonts."""

import json
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..dsl.base.characters import harmless
from ..dsl.base.diagnostics import InputError
from ..playtest.extras import needing

with needing("print", "Printing"):
    import typst

PAPERS = {"a4": "a4", "letter": "us-letter"}

_TEMPLATES = Path(__file__).parent / "templates"
_TEXT_FONT = "Libertinus Serif"
_SIGN_FONTS = ("DejaVu Sans Mono", "New Computer Modern Math")
_MOST_SIGNS_NAMED = 12


class Typesetter:
    """The system's fonts are not used, so that a game prints the same everywhere. Raises InputError."""

    def __init__(self, font_files: Sequence[Path] = ()) -> None:
        # Typst takes fonts by the folder, and reads them when it needs them.
        self._folder = TemporaryDirectory()
        families = [family for n, file in enumerate(font_files) for family in self._take_font(file, n)]
        self._families = [_TEXT_FONT, *families, *_SIGN_FONTS]
        self._fonts = typst.Fonts(include_system_fonts=False, font_paths=[self._folder.name])

    def __enter__(self) -> "Typesetter":
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    def _take_font(self, file: Path, number: int) -> list[str]:
        folder = Path(self._folder.name, str(number))
        folder.mkdir()
        (folder / "font.ttf").write_bytes(file.read_bytes())
        found = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder])
        if not found.families():
            raise InputError(f'"{file}" is not a font', "give a .ttf, .otf or .ttc file")
        return found.families()

    def document(self, template: str, given: Mapping[str, Any]) -> "Document":
        inputs = {"given": json.dumps(_harmless(given)), "fonts": json.dumps(self._families)}
        source = _TEMPLATES / f"{template}.typ"
        return Document(typst.Compiler(source, _TEMPLATES, self._fonts, sys_inputs=inputs))

    def lacking_signs(self, texts: Mapping[str, str]) -> list[str]:
        """A warning for each sign that no font has. `texts` are by the place that a reader would look in."""
        places: dict[str, str] = {}
        for place, text in texts.items():
            for sign in harmless(text):
                places.setdefault(sign, place)
        signs = [sign for sign in places if not sign.isspace() and not sign.isascii()]
        lacking = list(islice(self._lacking(signs), _MOST_SIGNS_NAMED + 1))
        warnings = [f"no font has {_named(sign)}, in {places[sign]}" for sign in lacking[:_MOST_SIGNS_NAMED]]
        if lacking:
            more = "More signs are lacking. " * (len(lacking) > _MOST_SIGNS_NAMED)
            warnings[-1] += f".\n  {more}Such a sign prints as a box; --font FILE adds a font"
        return warnings

    def _lacking(self, signs: list[str]) -> Iterator[str]:
        if not signs:
            return
        try:
            # This standard forbids the box that stands in for a missing sign.
            self.document("signs", {"signs": signs}).compiler.compile(pdf_standards="a-2b", timestamp=0)
        except typst.TypstError:
            if len(signs) == 1:
                yield signs[0]
            else:
                yield from self._lacking(signs[: len(signs) // 2])
                yield from self._lacking(signs[len(signs) // 2 :])


class Document:
    """A template with what it was given."""

    def __init__(self, compiler: typst.Compiler) -> None:
        self.compiler = compiler

    def pdf(self) -> bytes:
        return _one_file(self.compiler.compile(format="pdf"))

    def png(self) -> bytes:
        """Of its one page, at a pixel to the point."""
        return _one_file(self.compiler.compile(format="png", ppi=72))

    def notes(self, label: str) -> list[Any]:
        """What the template noted under this label as it set the pages."""
        return list(json.loads(self.compiler.query(f"<{label}>", field="value")))


def _one_file(made: object) -> bytes:
    assert isinstance(made, bytes)
    return made


def _harmless(given: Any) -> Any:
    match given:
        case str():
            return harmless(given).replace("\t", " ")
        case Mapping():
            return {key: _harmless(value) for key, value in given.items()}
        case list() | tuple():
            return [_harmless(item) for item in given]
    return given


def _named(sign: str) -> str:
    name = f"U+{ord(sign):04X} {unicodedata.name(sign, '').lower()}"
    return f'"{sign}" ({name.strip()})'
