"""The README's examples run, and no page names a link, a command or a flag that is not there."""

import re
from pathlib import Path

import click
import pytest

from cardwright.cli.main import main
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
    links = re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_commands_and_flags_in_the_docs_are_those_that_exist():
    context = click.Context(main)
    commands = [main.get_command(context, name) for name in main.list_commands(context)]
    table = PAGES[0].read_text(encoding="utf-8").partition("## Commands")[2].split("\n\n")[1]
    assert set(re.findall(r"`(\w+)", table)) == {command.name for command in commands}

    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    options = (option for each in (main, *commands) for option in each.params)
    flags = {flag for option in options if not getattr(option, "hidden", False) for flag in option.opts}
    assert {flag for flag in flags if flag.startswith("--")} - set(re.findall(r"--[\w-]+", text)) == set()
    typed = re.findall(r"cardwright (\w+) ([^`#\n]*)", text)
    by_name = {command.name: command for command in commands}
    for name, rest in (each for each in typed if each[0] in by_name):
        known = {flag for option in by_name[name].params for flag in option.opts}
        assert set(re.findall(r"(?<!\S)--?[a-z][\w-]*", rest)) <= known, f"{name} {rest}"
