"""A game with the cells and bots that `compare` gives it. They are read as a variant of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from textwrap import indent

from ..dsl.base.diagnostics import InputError, Report, RulesetError, shortened
from ..dsl.loading import check_document
from ..dsl.model import document
from ..dsl.model.ruleset import Ruleset
from ..dsl.reader.schema import ruleset_shape
from ..dsl.reader.yaml_writer import entry_lines, scalar
from ..dsl.variants.inheritance import read_unsaved

_UNSAVED = "this setup"


@dataclass(frozen=True)
class ComparedGame:
    """`name` is as the user gave it. `tables` and `bots` are the variant's lines."""

    name: str
    ruleset: Ruleset
    tables: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()

    @property
    def variant(self) -> str:
        """The text of a file that makes the same changes, or nothing if there are none."""
        if not (self.tables or self.bots):
            return ""
        parts = [("tables:", self.tables, "  "), ("add:\n  bots:", self.bots, "    ")]
        written = (
            "\n".join([head, indent("\n".join(lines), margin)]) for head, lines, margin in parts if lines
        )
        return "\n".join([f"extends: {scalar(self.name)}", *written])

    def with_cells(self, cells: Mapping[str, str]) -> "ComparedGame":
        """Each is named as in `kinds.Bakery.cost`."""
        try:
            return replace(self, tables=tuple(_table_lines(cells)))._read() if cells else self
        except RulesetError as failure:
            error = failure.diagnostics[0]
            changes = " ".join(f"{name}={value}" for name, value in cells.items())
            if error.span.source.name == _UNSAVED:
                raise InputError(f"{shortened(changes, 200)}: {error.message}", error.hint) from None
            raise RulesetError(each.with_note(f"with {changes}") for each in failure.diagnostics) from None

    def with_bot(self, bot: str, lender: "ComparedGame") -> "ComparedGame":
        """What it prefers of actions that this game lacks is left out, since they are never offered."""
        refusal = f'{self.name} cannot borrow the bot "{bot}" of {lender.name}'
        declared = _inside(lender.ruleset.document.root, "bots", bot)
        prefer = _inside(declared, "prefer")
        fitting = {name: rule for name, rule in prefer.entries.items() if name in self.ruleset.actions}
        if prefer.entries and not fitting:
            raise InputError(f"{refusal}: it has none of the actions that the bot prefers")
        entries = declared.entries | {"prefer": document.Mapping(fitting, prefer.keys, prefer.span)}
        shape = ruleset_shape().child("bots").child(bot)
        lines = entry_lines(bot, document.Mapping(entries, declared.keys, declared.span), shape)
        try:
            return replace(self, bots=(*self.bots, *lines))._read()
        except RulesetError as failure:
            hint = f"give {self.name} a bot of that name, or what this one needs"
            raise InputError(f"{refusal}: {failure.diagnostics[0].message}", hint) from None

    def _read(self) -> "ComparedGame":
        report = Report()
        ruleset = check_document(read_unsaved(self.variant, _UNSAVED, report), report)
        if ruleset is None:
            raise RulesetError(report.errors)
        return replace(self, ruleset=ruleset)


def _table_lines(cells: Mapping[str, str]) -> Iterable[str]:
    tables: dict[str, dict[str, list[str]]] = {}
    for name, value in cells.items():
        table, _, rest = name.partition(".")
        row, _, column = rest.rpartition(".")  # only a row's name may hold a dot
        if not (table and row and column):
            raise InputError(f'a cell is named as TABLE.ROW.COLUMN, not "{shortened(name)}"')
        tables.setdefault(table, {}).setdefault(row, []).append(
            f"{scalar(column, True)}: {scalar(value, True)}"
        )
    for table, rows in tables.items():
        yield f"{scalar(table)}:"
        yield from (f"  {scalar(row)}: {{{', '.join(changes)}}}" for row, changes in rows.items())


def _inside(mapping: document.Mapping, *keys: str) -> document.Mapping:
    for key in keys:
        inner = mapping.entries.get(key)
        mapping = inner if isinstance(inner, document.Mapping) else document.Mapping({}, {}, mapping.span)
    return mapping
