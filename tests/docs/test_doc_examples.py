"""The runner of the docs' examples must fail when a page is wrong."""

import pytest

from tests.docs.doc_examples import run_page

GAME = """```yaml
# tiny.yaml
extends: kuhn-poker
about: "Old."
```
"""
TYPO = "# tiny.yaml{}\nextends: kuhn-poker\nterms:\n  opponent(seat): left_of(saet)\n"


def run(text, folder):
    (folder / "page.md").write_text(text, encoding="utf-8")
    return run_page(folder / "page.md", folder)


def test_a_true_page_passes(tmp_path):
    page = f"""{GAME}```yaml
# tiny.yaml, continued
name: Tiny
about: "New."
```
```yaml
a: fragment
```
```console
$ cardwright check --quick tiny.yaml
tiny...: ok
```
"""
    assert len(run(page, tmp_path)) == 3
    written = (tmp_path / "tiny.yaml").read_text()
    assert written == '# tiny.yaml\nextends: kuhn-poker\nabout: "New."\n\nname: Tiny\n\n'


@pytest.mark.parametrize(
    "block",
    [
        "yaml\n" + TYPO.format(""),
        "yaml\n# tiny.yaml, with a mistake\nextends: kuhn-poker\n",
        "console\n$ cardwright check --quick hearts\nhearts: splendid\n",
        "console\n$ cardwright check --quick hearts kuhn-poker\nkuhn-poker: ok\nhearts: ok\n",
        "console\n$ cardwright check absent.yaml\n",
        "console\n$ ls\n",
    ],
)
def test_a_false_page_fails_at_its_line(block, tmp_path):
    with pytest.raises(AssertionError, match="page.md:3"):
        run(f"# Title\n\n```{block}```\n", tmp_path)


def test_a_mistake_can_be_shown(tmp_path):
    page = f"""```yaml
{TYPO.format(", with a mistake")}```
```console
$ cardwright check tiny.yaml
error[unknown-name]: ...
```
"""
    assert len(run(page, tmp_path)) == 2
