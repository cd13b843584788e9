"""What the tests of reading share."""

import re

from cardwright.dsl.base.diagnostics import Report, RulesetError
from cardwright.dsl.model.document import Grid, Items, Mapping
from cardwright.dsl.variants.inheritance import read_document, read_text

HEAD = "name: Test\nplayers: 2\nsteps: {game: shuffle deck}\n"


def values(node):
    """A node as plain Python data. A table is a tuple of rows."""
    if isinstance(node, Mapping):
        return {key: values(inner) for key, inner in node.entries.items()}
    if isinstance(node, Items):
        return [values(item) for item in node.items]
    if isinstance(node, Grid):
        return tuple([cell.value for cell in row] for row in (node.header, *node.rows))
    return node.value


def attempt(ruleset):
    """The document and the diagnostics, for text or for a path."""
    report = Report()
    is_text = isinstance(ruleset, str)
    document = read_text(ruleset, "test.yaml", report) if is_text else read_document(ruleset, report)
    return document, report.diagnostics


def read(ruleset):
    document, diagnostics = attempt(ruleset)
    assert not diagnostics, str(RulesetError(diagnostics))
    return values(document.root)


def fault(ruleset):
    """The one diagnostic that a ruleset gets."""
    _, diagnostics = attempt(ruleset)
    assert len(diagnostics) == 1, str(RulesetError(diagnostics))
    return diagnostics[0]


def with_slips(text, rng, slips, part, scraps):
    """The text with some words, lines or matches of `part` dropped, repeated or mixed with scraps."""
    for _ in range(slips):
        pieces = re.split(rng.choice([r"(\w+)", r"(\n)", part]), text)
        at = rng.randrange(len(pieces))
        pieces[at] = rng.choice(["", rng.choice(pieces), rng.choice(scraps), pieces[at] + rng.choice(scraps)])
        text = "".join(pieces)
    return text


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
