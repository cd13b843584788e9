"""A file reads the same whether or not PyYAML has libyaml."""

import pytest
import yaml

from cardwright.dsl.reader import yaml_loader, yaml_repairs
from cardwright.dsl.reader.python_yaml import PythonLoader
from tests.dsl.reader.reading_tools import HEAD, attempt, values

TAKEN = {
    "terms:\t\n  a:\tb\t# so\n": "b",
    "terms:\n  a\t: b\tc\t\n": "b\tc",
    "terms:\n  a: b\n   \tc\n": "b c",
    "terms: {a:\t'b',\n\tc: d}\n": "b",
    "terms: {a: is it?}\n": "is it?",
    "terms:\n  a: |\t# so\n    b\tc\n    \td\n": "b\tc\n\td\n",
    "terms:\n  a: |# so\n    b\n": "b\n",
    'terms:\n  a: "b\\\tc"\n': "b\tc",
}
REFUSED = {
    "terms:\n\ta: b\n": "never tabs",
    "terms:\n  a: b\n\tc: d\n": "never tabs",
    "terms:\n  a: |\n    \tb\n": "never tabs",
    "terms:\n  a: |\n    b\n\tc\n": "never tabs",
    "terms:\n  a: 'b'\n c: d\n": "does not line up with the entries above",
    "uses:\n  - a\n  b: c\n": "does not line up with the list above",
    "terms: {a:}\n": 'starts with "{"',
    'about: "\\UFFFFFFFF"\n': "these quotes cannot hold this text",
    'about: "\\U00110000"\n': "these quotes cannot hold this text",
    'about: "\\ud800"\n': "these quotes cannot hold this text",
}


@pytest.fixture(params=["libyaml", "python"], autouse=True)
def each_parser(request, monkeypatch):
    if request.param == "libyaml" and not yaml.__with_libyaml__:
        pytest.skip("this PyYAML has no libyaml")
    for module in (yaml_loader, yaml_repairs) if request.param == "python" else ():
        monkeypatch.setattr(module, "Loader", PythonLoader)


@pytest.mark.parametrize("text", TAKEN)
def test_what_is_taken(text):
    document, diagnostics = attempt(HEAD + text)
    assert diagnostics == []
    assert values(document.root)["terms"]["a"] == TAKEN[text]


@pytest.mark.parametrize("text", REFUSED)
def test_what_is_refused(text):
    document, (found,) = attempt(HEAD + text)
    assert document is None and found.span.line == (HEAD + text).count("\n")
    assert REFUSED[text] in found.render()
