"""Puts a game, the interpreter and Pyodide into one HTML file."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

import wasmtime

from ...dsl.base.diagnostics import InputError
from ...interpreter import Rules
from ...interpreter.engine import Record, module_text
from ...playtest.extras import needing
from ...tabletop.faces import card_faces
from ...tabletop.rulebook.contents import Rulebook
from .archive import notices, python_archive
from .browser_host import fingerprint

with needing("share", "Sharing a game"):
    import jinja2

MAX_PAGE_BYTES = 16_000_000

_HERE = Path(__file__).parent


def page(rules: Rules, record: Record, runtime: Mapping[str, bytes]) -> bytes:
    """`record` has the seats. Raises RulesetError, or InputError if the page would be too large."""
    card_faces(rules)  # a face that fails is for the designer to hear of, and not the friend
    (_, opening), *topics = Rulebook(rules).sections()
    files = dict(runtime) | {"python.zip": python_archive()}
    files["pyodide-lock.json"] = _without_packages(files["pyodide-lock.json"])
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    content = environment.get_template("page.html").render(
        name=rules.name,
        opening=opening,
        topics=topics,
        notices=list(notices()),
        game=game_data(rules, record),
        imports={f"page/{path.name}": _as_address(path) for path in sorted(_HERE.glob("script/*.js"))},
        files={name: _packed(content) for name, content in files.items()},
    )
    if len(written := content.encode()) > MAX_PAGE_BYTES:
        raise InputError(f"the page of {rules.name} would be over {MAX_PAGE_BYTES // 10**6} MB")
    return written


def game_data(rules: Rules, record: Record) -> dict[str, Any]:
    """All that is particular to a game, but for its rulebook."""
    save, text = record.text(), module_text(rules)
    return {
        "name": rules.name,
        "key": sha256(save.encode()).hexdigest(),
        "save": save,
        "modules": {fingerprint(text): _packed(bytes(wasmtime.wat2wasm(text)))} if text else {},
    }


def _without_packages(lock: bytes) -> bytes:
    return json.dumps(json.loads(lock) | {"packages": {}}).encode()


def _packed(content: bytes) -> str:
    return b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()


def _as_address(script: Path) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(script.read_bytes()).decode()}"
