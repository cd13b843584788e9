"""The command, with a few bytes in place of Pyodide, which a server on loopback gives out."""

import sys
from functools import partial
from hashlib import sha256
from html.parser import HTMLParser
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest
from click.testing import CliRunner

from cardwright.cli.main import main
from cardwright.publish.page import runtime, writer
from tests.tabletop.tabletop_tools import tiny

FILES = {name: f'{{"file": "{name}"}}'.encode() for name in runtime.HASHES}


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    """It serves the folder `pyodide`, and lists what it was asked for."""
    served, asked = tmp_path / "pyodide", []
    served.mkdir()
    for name, content in FILES.items():
        (served / name).write_bytes(content)

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as http:
        Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(runtime, "ADDRESS", f"http://127.0.0.1:{http.server_port}/")
        monkeypatch.setattr(runtime, "HASHES", {name: sha256(FILES[name]).hexdigest() for name in FILES})
        monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setattr(writer, "python_archive", lambda: b"")
        yield asked
        http.shutdown()


def share(*arguments, game=None, status=0):
    result = CliRunner().invoke(main, ["share", game or tiny(), "-o", "game.html", *arguments])
    assert result.exit_code == status, result.output
    assert Path("game.html").exists() == (status == 0)
    return Path("game.html").read_text("utf-8") if status == 0 else result.output


def test_the_runtime_is_fetched_once_and_a_damaged_file_again(server):
    first = share()
    assert sorted(server) == sorted(f"/{name}" for name in FILES)
    server.clear()
    Path("cache/pyodide.mjs").write_bytes(b"cut sh")
    assert share() == first and server == ["/pyodide.mjs"]


@pytest.mark.parametrize(("content", "cause"), [(b"other", "not the expected file"), (None, "404")])
def test_a_failed_fetch_keeps_nothing_of_it_and_gives_the_commands(content, cause):
    served = Path("pyodide/pyodide.asm.wasm")
    served.write_bytes(content) if content else served.unlink()
    told = share(status=1)
    assert cause in told and f"npm install pyodide@{runtime.VERSION}" in told and "--runtime" in told
    assert sorted(path.name for path in Path("cache").iterdir()) == ["pyodide.asm.mjs", "pyodide.mjs"]


def test_a_copy_from_npm_needs_no_fetch_and_must_be_the_pinned_one(server):
    Path("node_modules").mkdir()
    Path("pyodide").rename("node_modules/pyodide")
    assert share("--runtime", "node_modules/pyodide") == share("--runtime", ".") and server == []
    Path("game.html").unlink()
    Path("node_modules/pyodide/pyodide.mjs").write_bytes(b"newer")
    assert f"is not from Pyodide {runtime.VERSION}" in share("--runtime", ".", status=1)
    assert "is no copy of Pyodide" in share("--runtime", "node_modules", status=1)


def test_the_page_has_the_rules_as_set_the_licences_and_no_path(tmp_path):
    page = share("--set", "size=5", "--seats", "human,human", game=str(tmp_path / tiny()))
    assert "Deal 5 each." in page and r"[\"human\", \"human\"]" in page and tmp_path.name not in page
    for notice in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "Erez Shinan",
        "Kirill Simonov",
        "Quast",
    ):
        assert notice in page


def test_a_rulesets_text_adds_no_element():
    def tags(page):
        found, parser = [], HTMLParser()
        parser.handle_starttag = lambda tag, attributes: found.append(tag)
        parser.feed(page)
        return found

    markup = "</title></script><!--<script><b>bold</b>"
    marked = tiny(("name: Tiny", f"name: '{markup}'"), ("Play high cards.", markup), file="marked.yaml")
    assert tags(share(game=marked)) == tags(share())


def test_what_cannot_be_shared_is_refused(monkeypatch):
    assert 'make one seat "human"' in share("--seats", "random", status=2)
    assert "must end in .html" in share("-o", "tiny.yaml", status=2)
    monkeypatch.setattr(writer, "MAX_PAGE_BYTES", 1000)
    assert "would be over" in share(status=2)


def test_without_its_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pooch", None)
    assert 'pip install ".[share]"' in share(status=1)


def test_the_manual_names_the_version():
    manual = Path(__file__).parents[3].joinpath("docs/sharing.md").read_text("utf-8")
    assert f"npm install pyodide@{runtime.VERSION}\n" in manual
