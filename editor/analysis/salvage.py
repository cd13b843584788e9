"""Sets aside the lines that stop a file from being read at all, so that its other lines still get help.

What is set aside turns into spaces, so every place in the salvaged text is a place in the real one.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...dsl.base.diagnostics import Code, Diagnostic, GivenUp, Report
from ...dsl.base.source import Source, Span
from ...dsl.model.document import Mapping, Node
from ...dsl.reader import files
from ...dsl.reader.schema import ruleset_shape
from ...dsl.reader.yaml_loader import compose
from .recorder import Reading, Texts

R = TypeVar("R", bound=Reading)

_MOST_TRIES = 12
_MOST_REREAD = 600_000
_VALUE = re.compile(r" *[^\s#\"'\[{-][^:\n]*: +(\S.*)")


def source_in(texts: Texts, file: str) -> Source:
    """A file that cannot be read is empty."""
    if file in texts:
        return files.source_of(texts[file], file)
    try:
        return files.decode(files.read_bytes(Path(file), files.nowhere(file), Report()), file, Report())
    except GivenUp:
        return files.source_of("", file)


def sound_yaml(source: Source, may_mend: bool = False) -> tuple[Source, Node]:
    """With `may_mend`, a line with a known cure is cured instead, though that moves what follows it."""
    for _ in _tries(source):
        report = Report()
        try:
            return source, compose(source, files.Budget(report), report)
        except GivenUp:
            fixes = [fix for error in report.errors for fix in error.fixes] if may_mend else []
            text = source.text
            if fixes:
                text = text[: fixes[0].span.start] + fixes[0].replacement + text[fixes[0].span.end :]
            source = Source(source.name, text if fixes else _without(source, report.errors))
    return source, Mapping({}, {}, Span(source, 0, 0))


def sound_reading(reading: R, read: Callable[[str, Texts], R]) -> R:
    for _ in _tries(source_in(reading.texts, reading.file)):
        errors = reading.report.errors
        if reading.checker or not errors:
            break
        source = errors[0].span.source
        errors = [error for error in errors if error.span.source is source]
        text = _without(source, errors)
        if any(error.code == Code.YAML_SYNTAX for error in errors):
            text = sound_yaml(Source(source.name, text))[0].text
        elif any(error.code == Code.MISSING_KEY for error in errors) and (stand_ins := _lacking(source)):
            text = source.text + stand_ins
        if text == source.text:
            break
        reading = read(reading.file, {**reading.texts, os.path.realpath(source.name): text})
    return reading


def _tries(source: Source) -> range:
    return range(min(_MOST_TRIES, 1 + _MOST_REREAD // len(source.text)))


def _lacking(source: Source) -> str:
    """What a game that is just begun, or a deck, needs in order to be read as a game."""
    shape = ruleset_shape()
    keys = [key for key in shape.needs if not re.search(f"^({key}|extends):", source.text, re.MULTILINE)]
    return "".join(f"{key}: {'' if shape.fields[key].takes_mapping else 1}\n" for key in keys)


def _without(source: Source, errors: list[Diagnostic]) -> str:
    """Each error takes its line's value, or else the line and those indented under it."""
    lines = source.text.split("\n")
    for number, error in {error.span.line - 1: error for error in errors}.items():
        line, value = lines[number], _VALUE.fullmatch(lines[number])
        if value and error.span.column > value.start(1):
            lines[number] = line[: value.start(1)].ljust(len(line))
            continue
        depth, lines[number] = _depth(line), " " * len(line)
        for below in range(number + 1, len(lines)) if re.search(r":( +[|>].?)? *$", line) else ():
            if lines[below].strip() and _depth(lines[below]) <= depth:
                break
            lines[below] = " " * len(lines[below])
    return "\n".join(lines)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
