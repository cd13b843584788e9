import pytest
from click.testing import CliRunner

from cardwright.cli.main import main

BASE = """\
name: Base
players: 2
options: {stake: 1}
tables:
  t: [[key, a], [x, 1], [y, 2]]
terms: {near(a): a ≤ 1}
rules: {one: {when: a}, two: {when: b}}
steps: {game: "a\\nb\\nc\\n"}
"""


@pytest.fixture
def diff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(change):
        (tmp_path / "a.yaml").write_text(BASE, encoding="utf-8")
        (tmp_path / "b.yaml").write_text(f"extends: a.yaml\n{change}\n", encoding="utf-8")
        result = CliRunner().invoke(main, ["diff", "a.yaml", "b.yaml"])
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("options: {stake: 2}", "changed options.stake.default\n  - 1\n  + 2"),
        ("tables: {t: {y: {a: 3}}}", "changed tables.t.y.a\n  - 2\n  + 3"),
        ("add: {tables: {t: {z: {a: 3}}}}", "added tables.t.z\n  + {key: z, a: 3}"),
        ("remove: {tables: {t: a}}", "removed tables.t.a\n  - {x: 1, y: 2}"),
        ("tables: {t: [[key, a], [y, 2], [x, 1]]}", "reordered tables.t\n  - x, y\n  + y, x"),
        ("add: {zones: {pile: {seen_by: nobody}}}", "added zones.pile\n  + seen_by: nobody"),
        ("terms: {near(b): a <= 1}", "changed terms.near\n  - near(a)\n  + near(b)"),
        ('steps: {game: "a\\nd\\nc"}', "changed steps.game\n    a\n  - b\n  + d\n    c"),
        (
            "remove: {rules: one}\nadd: {rules: {one: {when: a}}}",
            "reordered rules\n  - one, two\n  + two, one",
        ),
    ],
)
def test_only_the_changed_entry_is_named(diff, change, said):
    assert diff(change) == f"- a.yaml\n+ b.yaml\n\n{said}\n"


def test_another_way_of_writing_is_no_difference(diff):
    same = (
        "tables:\n  t: |\n    | key | a |\n    | x | 1 |\n    | y | 2 |\nterms: {near(a): a <= 1}\nzones: {}"
    )
    assert diff(same) == "a.yaml and b.yaml do not differ.\n"


@pytest.mark.parametrize(
    "same", ["steps:\n  game: |\n    a  \n    b \n    c\n", "terms:\n  near(a): >\n    a \n    <= 1 \n"]
)
def test_blanks_at_the_ends_of_lines_are_no_difference(diff, same):
    assert diff(same) == "a.yaml and b.yaml do not differ.\n"
