"""The README's examples run, and no page links to one that is not there."""

import re
from pathlib import Path

import pytest

from tests.docs.doc_examples import blocks, run_page

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_examples_run(tmp_path):
    examples = [block for block in blocks("../README.md") if block.language in ("yaml", "console")]
    assert run_page("../README.md", tmp_path) == examples
    assert {block.language for block in examples} == {"yaml", "console"}


def test_the_python_example_prints_what_it_says(capsys):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.S)[1]
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code) != []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+\.(?:md|yaml|py))(?:#[\w-]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
