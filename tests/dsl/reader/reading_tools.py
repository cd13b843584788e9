"""What the tests of reading share."""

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


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
