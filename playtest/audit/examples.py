"""The second stage: the examples that a ruleset carries."""

import json
from dataclasses import replace

from ...dsl.base.diagnostics import MAX_FINDINGS, Code, Diagnostic, Related, Report, shortened
from ...dsl.base.source import Source, Text
from ...dsl.model.fields import all_texts
from ...dsl.model.ruleset import Ruleset
from ...interpreter.engine import ExampleTrial, Meter, OutOfWork

MAX_EXAMPLE_WORK = 20_000_000
"""The steps that all of a ruleset's examples may take, with the compiling that they need."""


def run_examples(ruleset: Ruleset, report: Report) -> Meter:
    examples, own = ExampleTrial(ruleset, MAX_EXAMPLE_WORK), ruleset.document.source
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
        if (
            failures
            and not is_last
            and all(text.source.name != own.name for text in (key, *all_texts(entry)))
        ):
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
    return examples.meter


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
    failure = replace(failure, message=message, notes=notes, about=(name.value,))
    return replace(failure, severity="warning", code=Code.OUTDATED_EXAMPLE)
