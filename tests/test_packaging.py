"""An editable install finds every file, so only these tests notice one that a wheel would lack."""

import tomllib
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).parents[1]
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
FILES = [
    path.relative_to(ROOT)
    for folder in SETUPTOOLS["package-dir"].values()
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and not {"__pycache__", "vscode"} & set(path.parts)  # the extension is packaged apart
]


def test_every_folder_is_a_listed_package():
    assert {".".join(["cardwright", *path.parent.parts]) for path in FILES} == set(SETUPTOOLS["packages"])


def test_every_data_file_is_package_data():
    patterns = ["*.py", *SETUPTOOLS["package-data"]["*"]]
    assert [path for path in FILES if not any(fnmatch(path.name, each) for each in patterns)] == []
