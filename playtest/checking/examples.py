"""The second stage: the examples that a ruleset carries."""

import json
from collections.abc import Iterator
from dataclasses import replace

from ...dsl.diagnostics import Diagnostic, Report, shortened
from ...dsl.document import Items, Mapping, Node
from ...dsl.model import Ruleset
from ...dsl.source import Source
from ...interpreter.examples import Examples


def run_examples(ruleset: Ruleset, report: Report) -> None:
    examples, own = Examples(ruleset), ruleset.document.source
    for name, (key, entry) in ruleset.examples.items():
        if report.full:
            return
        failures = examples.failures(name)
        if failures and own.name not in (source.name for source in _sources(entry)):
            failures = [_outdated(name, failures[0], own)]
        for failure in failures:
            report.add(failure)


def _sources(node: Node) -> Iterator[Source]:
    """The files that had a hand in an entry."""
    yield node.span.source
    if isinstance(node, Items | Mapping):
        for part in node.items if isinstance(node, Items) else node.entries.values():
            yield from _sources(part)


def _outdated(name: str, failure: Diagnostic, variant: Source) -> Diagnostic:
    quoted = json.dumps(name, ensure_ascii=False)
    advice = (
        f"if the change is meant, drop the example in {variant.name}:\n"
        f"  remove:\n    examples: [{quoted}]\n"
        "or replace what it expects:\n"
        f"  examples:\n    {quoted}:\n      ..."
    )
    message = f'the inherited example "{shortened(name)}" no longer holds: {failure.message}'
    return replace(
        failure,
        severity="warning",
        code="outdated-example",
        message=message,
        notes=(*failure.notes[:-1], advice),
    )
