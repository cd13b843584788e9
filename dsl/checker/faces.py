"""Checks what each group of cards says about its faces."""

from ..base.diagnostics import Code, did_you_mean
from ..base.source import Text
from ..model import fields
from ..model.document import Mapping
from ..model.faces import COLOURS, PARTS, PLACEHOLDER, FaceLayout, Pattern, colour_named
from .context import Context
from .tables import heading_meant


def declare_faces(cx: Context) -> None:
    if cx.lacks_cards:
        return
    for key, entry in fields.mappings(cx.ruleset.document.root, "cards"):
        face = entry.entries.get("face")
        if isinstance(face, Mapping):
            cx.ruleset.faces[key.value] = _FaceReader(cx, entry).layout(face)


class _FaceReader:
    def __init__(self, cx: Context, group: Mapping) -> None:
        self.cx = cx
        self.columns = {*cx.card_columns, *({"value"} & group.entries.keys())}

    def layout(self, face: Mapping) -> FaceLayout:
        layout = FaceLayout()
        for part in PARTS:
            if text := fields.text(face, part):
                layout.parts[part] = self._pattern(text)
        if (colour := fields.text(face, "colour")) and not layout.parts["colour"].columns:
            self._colour(colour)
        self._check_corners(face)
        if "details" in face.entries:
            layout.details = tuple(map(self._column, fields.words(face.entries["details"])))
        for name, cells in fields.mappings(face, "shown_as"):
            shown = {cell: fields.string(cells, cell) for cell in cells.entries}
            layout.shown_as[self._column(name)] = shown
        layout.colours = {word.value: self._colour(text) for word, text in fields.texts(face, "colours")}
        return layout

    def _check_corners(self, face: Mapping) -> None:
        for corner in ("top_left", "bottom_right"):
            if fields.string(face, "index") and fields.string(face, corner):
                hint = 'use top_right or bottom_left, or write index: ""'
                self.cx.report.error(
                    Code.BAD_VALUE, face.keys[corner].span, "the index is in this corner", hint
                )

    def _pattern(self, text: Text) -> Pattern:
        names = [text.slice(*match.span(1)) for match in PLACEHOLDER.finditer(text.value)]
        return Pattern(tuple(PLACEHOLDER.split(text.value)[::2]), tuple(map(self._column, names)))

    def _column(self, name: Text) -> str:
        heading = heading_meant(self.cx, name.value.strip(), self.columns)
        if heading not in self.columns:
            self.cx.no_such("column of a card", name.value.strip(), name.span, self.cx.card_columns)
        self.cx.used.add(("column", heading))
        return heading

    def _colour(self, text: Text) -> str:
        colour, word = colour_named(text.value), text.value.strip()
        if colour is None:
            by_column = f'to colour cards by that column, write "{{{word}}}"' if word in self.columns else ""
            hint = (
                by_column
                or did_you_mean(word, COLOURS)
                or 'write a name such as red, or a code such as "#b7242c"'
            )
            self.cx.report.error(Code.BAD_VALUE, text.span, f'"{word[:40]}" is not a colour', hint)
        return colour or ""
