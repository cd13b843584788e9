"""The second stage: the examples that a ruleset carries."""

import json
from collections.abc import Iterator
from dataclasses import replace

from ...dsl.base.diagnostics import MAX_FINDINGS, Code, Diagnostic, Related, Report, shortened
from ...dsl.base.source import Source, Text
from ...dsl.model.document import Items, Mapping, Node
from ...dsl.model.ruleset import Ruleset
from ...interpreter import Game, Rules
from ...interpreter.examples import Examples
from .meter import Meter, OutOfWork

MAX_EXAMPLE_WORK = 20_000_000
"""The steps that all of a ruleset's examples may take, with the compiling that they need."""

# In ticks. An example types its actions, so each legal one is named, and looked at for each that is typed.
_NAMING_AN_ACTION = 200
_MATCHING_AN_ACTION = 20


class _MeteredExamples(Examples):
    def __init__(self, ruleset: Ruleset, meter: Meter) -> None:
        super().__init__(ruleset)
        self._meter = meter

    def start(self, name: str) -> Game:
        game = super().start(name)
        typed = sum(1 for _ in _texts(self.ruleset.examples[name][1]))
        self._meter.spend(typed * sum(len(picks) for _, picks in game.machine.offers) * _MATCHING_AN_ACTION)
        return game

    def _rules(self, entry: Mapping) -> Rules:
        rules = super()._rules(entry)
        if "traced" not in vars(rules):
            rules.traced = self._meter.build(rules, traced=True)
        self._meter.spend(len(rules.traced.layout.initial))
        return rules


def run_examples(ruleset: Ruleset, report: Report) -> Meter:
    meter = Meter(MAX_EXAMPLE_WORK, _NAMING_AN_ACTION)
    examples, own = _MeteredExamples(ruleset, meter), ruleset.document.source
    outdated: list[tuple[Text, Diagnostic]] = []
    for name, (key, entry) in ruleset.examples.items():
        try:
            failures = examples.failures(name)
        except OutOfWork:
            message = (
                f"the examples take more than {MAX_EXAMPLE_WORK:,} steps, so this and the rest were not run"
            )
            report.warning(
                Code.UNCHECKED, key.span, message, 'examples with the same "options" and "during" cost less'
            )
            break
        # The other examples would only take as long to run into the same limit.
        is_last = any(failure.code == Code.LIMIT for failure in failures)
        if failures and not is_last and all(text.source.name != own.name for text in (key, *_texts(entry))):
            outdated.append((key, failures[0]))
            continue
        for failure in failures:
            report.add(failure)
        if is_last or report.full:
            break
    warnings = [_outdated(key, failure) for key, failure in outdated[:MAX_FINDINGS]]
    if warnings:
        # One list for them all, since a file can have only one `remove`. It follows the last that is shown.
        last = max(warnings, key=lambda each: (each.span.source.name, each.span.start))
        advice = _advice([key.value for key, _ in outdated], own)
        for warning in warnings:
            report.add(warning.with_note(advice) if warning is last else warning)
    return meter


def _texts(node: Node) -> Iterator[Text]:
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Items | Mapping):
        for part in node.items if isinstance(node, Items) else node.entries.values():
            yield from _texts(part)


def _advice(names: list[str], variant: Source) -> str:
    quoted = [json.dumps(name, ensure_ascii=False) for name in names]
    which, whose = (f"the {len(names)} outdated examples", "an example's") if names[1:] else ("it", "its")
    return (
        f"if you meant that, drop {which} by writing this in {variant.name}:\n"
        f"  remove:\n    examples: [{', '.join(quoted)}]\n"
        f"or replace some of {whose} keys, as under:\n  examples:\n    {quoted[0]}:"
    )


def _outdated(name: Text, failure: Diagnostic) -> Diagnostic:
    notes = failure.notes[:-1]  # the last note names the example
    if failure.code != Code.FAILED_EXAMPLE:
        place = Related(f"at {failure.span.source.name}:{failure.span.line}", failure.span)
        failure, notes = replace(failure, span=name.span, hint=""), (place, *notes)
    message = f'the inherited example "{shortened(name.value)}" no longer holds: {failure.message}'
    return replace(failure, severity="warning", code=Code.OUTDATED_EXAMPLE, message=message, notes=notes)
