"""What a kit may hold, where it clashes with what is there, and what it needs from the game."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from ..base.diagnostics import Code, Related, Remark, Report, is_slip_of, shortened
from ..base.source import Source, Text
from ..model import fields
from ..model.document import Mapping, Node, Where
from ..model.insertions import read_insertion
from ..reader.schema import Shape, ruleset_shape
from ..reader.validation import Broken, listed

TITLES = ("language", "name", "about", "by")
"""These describe the kit itself, and the game does not get them."""
ONLY_IN_GAMES = ("extends", "players", "default_players", "add", "remove")

_VALUES = ("options", "tables", "zones", "state", "terms")
"""An expression knows all these by one set of names."""
_MOST_NOTES = 8


@dataclass(frozen=True)
class Kit:
    """A file that came in by `uses`."""

    reference: Text
    needs: Mapping | None
    sources: frozenset[Source]
    """Itself and the kits that it uses, whose entries it may change."""


def refuse_game(parts: Mapping, reference: Text, report: Report) -> None:
    if stray := [f'"{key}"' for key in parts.keys if key in ONLY_IN_GAMES]:
        message = f"this is a game, not a kit, for it has {listed(stray)}"
        report.give_up(Code.BAD_EXTENDS, reference.span, message, 'to build on a game, write "extends"')


def refuse_clashes(base: Mapping, parts: Mapping, kit: Kit, report: Report) -> None:
    values = {
        name: key
        for section in _VALUES
        for name, key in _keys(base, section).items()
        if key.source not in kit.sources
    }
    clashes = dict(_clashes(base, parts, ruleset_shape(), kit.sources, ()))
    for section in _VALUES:
        clashes |= {f"{section}.{name}": values[name] for name in _keys(parts, section) if name in values}
    if clashes:
        message = f'"{shortened(kit.reference.value)}" brings what the game already has: {listed(clashes)}'
        notes = [
            Related(f"{shortened(name)} comes from {key.source.name}:{key.span.line}", key.span)
            for name, key in list(clashes.items())[:_MOST_NOTES]
        ]
        report.give_up(Code.DUPLICATE_KEY, kit.reference.span, message, "", *notes)


def _clashes(
    base: Mapping, parts: Mapping, shape: Shape, own: Container[Source], where: Where
) -> Iterator[tuple[str, Text]]:
    written_as = shape.keys_by_name(base)
    for written, new in parts.entries.items():
        name = shape.name_in(written)
        if name not in written_as or (where == ("steps",) and read_insertion(parts.keys[written])):
            continue
        key, old = base.keys[written_as[name]], base.entries[written_as[name]]
        is_open = name in shape.fields or key.source in own
        if is_open and isinstance(old, Mapping) and isinstance(new, Mapping):
            yield from _clashes(old, new, shape.child(name), own, (*where, name))
        elif key.source not in own:
            yield ".".join((*where, name)), key


def _keys(root: Mapping, section: str) -> dict[str, Text]:
    shape = ruleset_shape().fields[section]
    return {shape.name_in(key.value): key for key, _ in fields.entries(root, section)}


def _parameter_count(key: Text) -> int:
    inside = key.value.partition("(")[2].strip(") ")
    return inside.count(",") + 1 if inside else 0


def check_needs(root: Mapping, kit: Kit, broken: Broken, report: Report) -> bool:
    """Whether the game has all that the kit needs. If not, one error names all that it lacks."""
    spoilt = {fields.name_of(name) for _, name in broken}
    lacking: list[str] = []
    notes: list[Remark] = []
    for section in kit.needs.entries if kit.needs else ():
        assert kit.needs is not None
        # An option, a variable or a table does as well as a term.
        sections = _VALUES if section == "terms" else (section,)
        given = {name: key for each in sections for name, key in _keys(root, each).items()}
        for key, about in fields.entries(kit.needs, section):
            name = fields.name_of(key.value)
            found = given.get(name)
            if name in spoilt or (found and _parameter_count(found) == _parameter_count(key)):
                continue
            lacking.append(key.value)
            if len(lacking) <= _MOST_NOTES:
                notes += _notes(section, key, about, found or _lookalike(name, given))
    if lacking:
        names = listed(f'"{each}"' for each in lacking)
        message = f'"{shortened(kit.reference.value)}" needs {names} from the game'
        about_names = [fields.name_of(each) for each in lacking]
        report.error(Code.MISSING_KEY, kit.reference.span, message, "", *notes, about=about_names)
    return not lacking


def _lookalike(name: str, given: dict[str, Text]) -> Text | None:
    return next((key for other, key in given.items() if is_slip_of(name, other)), None)


def _notes(section: str, need: Text, about: Node, instead: Text | None) -> Iterator[Remark]:
    sentence = shortened(about.value.strip(), 300) if isinstance(about, Text) else ""
    yield f'write "{shortened(need.value)}" under "{section}:". {sentence}'.strip()
    if instead:
        place = f"{instead.source.name}:{instead.span.line}"
        yield Related(f'{place} has "{shortened(instead.value)}" instead', instead.span)
