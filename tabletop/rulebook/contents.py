"""What a rulebook says, topic by topic."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from ...dsl.base.characters import find_all
from ...dsl.base.diagnostics import Report
from ...dsl.base.source import Text
from ...dsl.base.wording import counted
from ...dsl.model import fields
from ...dsl.model.cells import tidy_heading
from ...dsl.model.document import Mapping
from ...dsl.model.options import write_option
from ...dsl.model.ruleset import Action, Requirement, Rule, Zone
from ...dsl.model.types import NUMERIC, Kind
from ...dsl.syntax.parser import parse_expression
from ...dsl.syntax.tree import Binary, Expression
from ...interpreter import Rules
from ...interpreter.engine import Board, Prose, joined
from ..nouns import Names, capitalised, label, spaced
from ..telling.table import credit
from .components import Components, listed
from .formats import Block, Heading, Points, Table, Verbatim, as_text, texts_of
from .phrases import YOU, Phraser, signature
from .procedure import Procedure
from .sentences import Paraphraser, action_names, states_a_rule

_SEEN_BY = {
    "everyone": "face up",
    "nobody": "face down",
    "owner": "seen by its owner",
    "others": "seen by all but its owner",
    "team": "seen by its team",
}
_SECTIONS = {
    "requires": "",
    "if_able": "If you can:",
    "may_always": "Even so:",
}
_STAGES = {
    "setup": ("setup", "set_up", "preparation", "deal", "dealing"),
    "turn": ("turn", "a_turn", "your_turn", "turns", "play"),
    "end": ("end", "the_end", "game_end", "end_of_the_game", "ending"),
}
"""The names by which an author's topic tells of each stage of the game. The first that is there counts."""
_TITLES = {
    "setup": "Set-up",
    "turn": "A turn",
    "end": "The end",
    "zones": "Where the cards lie",
    "cards_list": "List of cards",
}
_LONGEST_OUTLINE = 24

Section = tuple[str, list[Block]]
"""A title, and what stands under it."""


class Rulebook:
    """For one set of options and one number of players."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._ruleset, self._root = rules, rules.ruleset, rules.ruleset.document.root
        self._board, self._prose = Board(rules), Prose(rules)
        self._switches = self._board.switches()
        self._paraphraser = Paraphraser(self._prose, self._switches)
        self._phraser = Phraser(self._ruleset, self._prose, self._switches)
        self._procedure = Procedure(self._ruleset, self._phraser, self._switches)
        self._components = Components(rules, self._board)
        self._own = {name: text for name, text in self._prose.topics() if text}
        self._is_untold = self._own.keys() <= {"goal"}
        by_tidy_name = {tidy_heading(name): name for name in self._own}
        self._stages = {
            stage: next((by_tidy_name[name] for name in names if name in by_tidy_name), stage)
            for stage, names in _STAGES.items()
        }

    def sections(self) -> list[Section]:
        """The whole book. The first has the game's name."""
        stages = {name: stage for stage, name in self._stages.items()}
        topics = [(topic_title(stages.get(name, name)), blocks) for name, blocks in self.topics().items()]
        return [(self._rules.name, self.opening()), *topics]

    def opening(self) -> list[Block]:
        ruleset, players = self._ruleset, self._rules.players
        table = f"For {counted(players, 'player')}"
        teams = len(self._board.teams)
        table += f", in {teams} teams that sit in turn" if 1 < teams < players else ""
        if len(counts := ruleset.player_counts) > 1:
            table += f" (the game takes {counts[0]} to {counts[-1]})"
        return [text for text in (ruleset.about, f"{table}. {credit(ruleset)}".strip()) if text]

    def topics(self) -> dict[str, list[Block]]:
        """The goal, what is needed, how to play, and what is to look up. Ours join any of the same name."""
        topics = self._course_of_play()
        for name, blocks in (
            ("actions", self._actions()),
            ("effects", self._effects()),
            ("whenever", self._whenever()),
            ("terms", self._terms()),
            ("notation", self._notation()),
            ("rules", self._compare_rules()),
            ("cards_list", self._components.card_list()),
            ("tables", self._tables()),
        ):
            topics.setdefault(name, []).extend(blocks)
        said = re.sub("face (up|down)", "", _words_in(chain(*topics.values())))
        first = {name: topics.pop(name, []) for name in ("goal", "components", "zones")}
        first["components"] += self._needs(said)
        first["zones"] += self._zones(said)
        topics.setdefault("options", []).extend(self._options())
        return {name: blocks for name, blocks in (first | topics).items() if blocks}

    def _course_of_play(self) -> dict[str, list[Block]]:
        """The author's topics in their order, with each stage that they do not tell of."""
        setup, turn, end = self._stages.values()
        order = [name for name in self._own if name != end]
        if setup not in order:
            order.insert(0, setup)
        if turn not in order:
            order.insert(order.index(setup) + 1, turn)
        told: dict[str, list[Block]] = {name: [text] for name, text in self._own.items()}
        told[setup] = told.get(setup) or self._procedure.setup()
        told[turn] = told.get(turn) or self._outline(self._procedure.turn) or self._choices()
        told[end] = told.get(end) or self._procedure.end() + (
            self._procedure.score() if self._is_untold else []
        )
        return {name: told[name] for name in (*order, end)}

    def _outline(self, tell: Callable[[], list[Block]]) -> list[Block]:
        """Beside an author's own account, only one that is short and all in words is of use."""
        gaps, terms = self._phraser.gaps, dict(self._phraser.named_terms)
        blocks = tell()
        is_plain = self._phraser.gaps == gaps and len(list(texts_of(blocks))) <= _LONGEST_OUTLINE
        if is_plain or self._is_untold:
            return blocks
        self._phraser.named_terms = terms
        return []

    def _choices(self) -> list[Block]:
        written = (signature(key)[0] for key, _ in fields.mappings(self._root, "actions"))
        actions = joined([spaced(name) for name in written if name in self._switches.actions], "or")
        return [f'As the rules allow, you {actions}. Each is under "Actions".'] if actions else []

    def _needs(self, said: str) -> Iterator[Block]:
        needs = self._components.counts()
        needs += [f"A die that shows {faces}." for faces in self._procedure.dice()]
        for name, variable in self._ruleset.variables.items():
            per = variable.family.per if variable.family else ""
            is_spoken_of = variable.told is not None or _mentions(said, name)
            if name == "score":
                needs += ["A way to keep score."] * (self._rules.players > 1 and is_spoken_of)
            elif variable.type.kind in NUMERIC and per in ("player", "team") and is_spoken_of:
                start = self._switches.value(variable.start) if variable.start else 0
                first = f", {start} at the start" if type(start) is int and start else ""
                for side, bound in (("fewer", variable.at_least), ("more", variable.at_most)):
                    limit = bound and self._switches.value(bound)
                    first += f", never {side} than {limit}" if type(limit) is int else ""
                needs.append(f"A way to keep count of each {per}'s {spaced(name)}{first}.")
        if needs:
            yield Points(needs)

    def _zones(self, said: str) -> Iterator[Block]:
        """A zone that the book does not speak of and no player picks from is one that only the rules need."""
        picks = (
            text.value
            for _, entry in fields.mappings(self._root, "actions")
            for _, text in fields.texts(entry, "pick")
        )
        picked = set(find_all(r"\w+", " ".join(picks)))
        zones = [
            zone for name, zone in self._ruleset.zones.items() if name in picked or _mentions(said, name)
        ]
        if zones:
            yield Points([_zone(zone) for zone in zones])

    def _actions(self) -> Iterator[Block]:
        for key, entry in fields.mappings(self._root, "actions"):
            action = self._ruleset.actions[signature(key)[0]]
            if action.name not in self._switches.actions:
                continue
            yield Heading(label(action.name))
            if action.about:
                yield action.about
            for section, lead in _SECTIONS.items():
                written = {name.value: each for name, each in fields.mappings(entry, section)}
                sentences = [
                    self._requirement(action, each, written[each.name], permits=section == "may_always")
                    for each in getattr(action, section)
                    if self._matters(each, permits=section == "may_always")
                ]
                is_ordered = section == "if_able" and len(sentences) > 1
                if sentences and lead:
                    yield (
                        "Keep to each of these in turn, unless it would leave you no choice:"
                        if is_ordered
                        else lead
                    )
                if sentences:
                    yield Points(sentences, is_ordered)
            if not action.about:
                yield from self._effect(action, entry)

    def _effect(self, action: Action, entry: Mapping) -> list[Block]:
        def tell() -> list[Block]:
            names = action_names(action, YOU)
            picks = [
                self._pick(names[key.value], _parsed(text), names)
                for key, text in fields.texts(entry, "pick")
            ]
            return [*filter(None, [" ".join(picks)]), *self._procedure.action(action.name)]

        return self._outline(tell)

    def _pick(self, pick: str, choices: Expression, names: Names) -> str:
        is_several = isinstance(choices, Binary) and choices.operator in ("of", "or more of")
        return f"Choose {pick}{':' if is_several else ' from'} {self._phraser.value(choices, names)}."

    def _requirement(self, action: Action, requirement: Requirement, entry: Mapping, permits: bool) -> str:
        """In the author's words if they state a rule, and else in ours: a refusal is no rule."""
        if about := fields.string(entry, "about"):
            return about
        if permits or states_a_rule(requirement):
            return self._paraphraser.requirement(action, requirement)
        names = action_names(action, YOU)
        when, rule = fields.text(entry, "when"), fields.text(entry, "rule")
        assert rule
        only = f"only if {self._phraser.test(_parsed(rule), names)}."
        if when and not self._switches.truth(requirement.when):
            return f"When {self._phraser.test(_parsed(when), names)}: {only}"
        return capitalised(only)

    def _matters(self, requirement: Requirement, permits: bool) -> bool:
        idle = not permits  # a duty that always holds does nothing, and so does a permission that never does
        return (
            self._switches.truth(requirement.when) is not False
            and self._switches.truth(requirement.rule) is not idle
        )

    def _effects(self) -> Iterator[Block]:
        yield from self._procedure.effects(self._components.kinds_without_text())

    def _terms(self) -> Iterator[Block]:
        if definitions := self._phraser.definitions():
            yield Points(definitions)

    def _whenever(self) -> Iterator[Block]:
        if sentences := [each.about for each in self._switches.whenever.values() if each.about]:
            yield Points(sentences)

    def _notation(self) -> Iterator[Block]:
        notation = self._root.entries.get("notation")
        if not isinstance(notation, Mapping):
            return
        rows = [
            (key.value, fields.string(entry, "typed"), fields.string(entry, "about"))
            for section in ("prefixes", "symbols")
            for key, entry in fields.mappings(notation, section)
        ]
        shown = 3 if any(about for _, _, about in rows) else 2
        if rows:
            yield Table([row[:shown] for row in (("sign", "name", "meaning"), *rows)])

    def _compare_rules(self) -> Iterator[Block]:
        for rule in self._switches.rules.values():
            yield Heading(label(rule.name))
            yield from _rule(rule)

    def _tables(self) -> Iterator[Block]:
        kits = self._ruleset.document.kits
        for table in self._ruleset.tables.values():
            rows = [table.grid.header, *table.grid.rows]
            is_own = any(cell.source not in kits for row in rows for cell in row)
            if is_own and not self._components.is_listed(table.name):
                yield Heading(label(table.name))
                filled = [list(column.values()) for column in table.cells.values()]
                body = [
                    [
                        filled[x][y] if isinstance(filled[x][y], str) else cell.value
                        for x, cell in enumerate(row)
                    ]
                    for y, row in enumerate(table.grid.rows)
                ]
                yield Table([[cell.value for cell in table.grid.header], *body])

    def _options(self) -> Iterator[Block]:
        lines = [
            f"{name} = {write_option(self._rules.options[name])}. {option.about}".strip()
            + ("" if option.type.kind is Kind.TRUTH else f" ({option.takes().capitalize()}.)")
            for name, option in self._ruleset.options.items()
        ]
        if lines:
            yield from ("These rules are written for these values.", Points(lines))


def topic_title(name: str) -> str:
    return _TITLES.get(name) or label(name)


def rulebook_topics(rules: Rules) -> dict[str, str]:
    """The rulebook as plain text, topic by topic. Raises RulesetError if a topic cannot be worked out."""
    return {name: as_text(blocks) for name, blocks in Rulebook(rules).topics().items()}


def _parsed(text: Text) -> Expression:
    return parse_expression(text, Report())


def _words_in(blocks: Iterable[Block]) -> str:
    return " ".join(find_all(r"[^\W_]+", " ".join(texts_of(blocks)).lower()))


def _mentions(said: str, name: str) -> bool:
    """In the singular or the plural."""
    return bool(re.search(rf"(?<!\S){re.escape(spaced(name).lower().removesuffix('s'))}s?(?!\S)", said))


def _zone(zone: Zone) -> str:
    facts = [_SEEN_BY[zone.seen_by]]
    if family := zone.family:
        keys = (
            f"of {listed(list(map(str, each.keys)))}" if each.per == "key" else each.per
            for each in filter(None, (family, family.second))
        )
        facts.insert(0, f"one for each {' and each '.join(keys)}")
    return f"{label(zone.name)}: {'; '.join(facts)}. {zone.about}"


def _rule(rule: Rule) -> Iterator[Block]:
    if rule.about:
        yield rule.about
    margin = max((len(name) for name in rule.written), default=0) + 3
    margin = min(margin, 24)
    lines = (
        f"{spaced(name) + ': ':{margin}}" + text.strip().replace("\n", "\n" + " " * margin)
        for name, text in rule.written.items()
        if name != "about"
    )
    yield Verbatim("\n".join(lines))
