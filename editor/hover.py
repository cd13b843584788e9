"""What to say of the word under the pointer."""

from ..dsl.base.source import Span
from ..dsl.model.types import Kind
from ..dsl.reader.validation import listed
from ..dsl.syntax.errors import STATEMENTS
from .analysis.glossary import described, row_in_words
from .analysis.index import Index, Mention, span_of
from .continuations import MOVES_TO


def hover(index: Index, file: str, offset: int) -> tuple[Span, str] | None:
    if mention := index.at(file, offset):
        return mention.span, _of_name(index, mention)

    def is_here(span: Span) -> bool:
        return span.start <= offset <= span.end and index.file_of(span.source.name) == file

    for spot in index.spots.get(file, ()):
        key, place = spot.text.value, spot.place
        if spot.is_key and key in place.shape.fields and is_here(spot.text.span):
            choices = place.shape.fields[key].choices
            parts = [key, place.shape.description(key), f"It is {listed(choices, 'or')}." if choices else ""]
            return spot.text.span, "\n\n".join(filter(None, parts))
    for line in index.reading.lines:
        for token in (token for token in line.tokens if is_here(span_of(token, line.text))):
            example = f"top(deck) {MOVES_TO} pile" if token.type == "_MOVES_TO" else STATEMENTS.get(token)
            if example and token.type != "NAME":
                return span_of(token, line.text), f"For example: {example}"
    for table in index.reading.checker.ruleset.tables.values() if index.reading.checker else ():
        for row in table.grid.rows:
            for heading, cell in zip(table.grid.header, row, strict=True):
                if is_here(cell.span):
                    type = described(table.types[heading.value])
                    return cell.span, f"{heading.value}: {type}\n\n{row_in_words(table.grid, row)}"
    return None


def _of_name(index: Index, mention: Mention) -> str:
    symbol, glossary = mention.symbol, index.glossary
    types = [each.type for each in (mention, *index.mentions_of(symbol))]
    if glossary.value_called(symbol.name) == symbol:
        types.insert(1, index.reading.type_of(symbol.name))
    type = next((type for type in types if type and type.kind is not Kind.UNKNOWN), None)
    heading = f"{symbol.kind} {glossary.form(symbol)}" + (f": {described(type)}" if type else "")
    return "\n\n".join(filter(None, [heading, glossary.account(symbol)]))
