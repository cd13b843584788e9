"""Pyodide, which is Python for a browser: the one version that a page holds, and how it is got."""

from hashlib import sha256
from pathlib import Path

import platformdirs

from ...playtest.extras import needing

VERSION = "314.0.8"
"""The worker's start rests on an experimental option, so a new version must be tried in a browser."""
ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}

_BY_HAND = f"""To get it with npm, run:
  npm install pyodide@{VERSION}
and then share again with:
  --runtime node_modules/pyodide"""


class NoRuntime(Exception):
    """The message names the cause and the cure."""


def cache_folder() -> Path:
    return platformdirs.user_cache_path("cardwright", appauthor=False) / f"pyodide-{VERSION}"


def read_runtime(folder: Path) -> dict[str, bytes]:
    """`folder` holds the files, or is where npm was run."""
    if (installed := folder / "node_modules" / "pyodide").is_dir():
        folder = installed
    files = {}
    for name, digest in HASHES.items():
        if not (folder / name).is_file():
            raise NoRuntime(f"{folder} is no copy of Pyodide: it has no {name}. {_BY_HAND}")
        files[name] = (folder / name).read_bytes()
        if sha256(files[name]).hexdigest() != digest:
            raise NoRuntime(f"{folder / name} is damaged, or is not from Pyodide {VERSION}. {_BY_HAND}")
    return files


def fetch_runtime(address: str, folder: Path) -> dict[str, bytes]:
    """Fetches only what the folder lacks, or holds damaged."""
    with needing("share", "Sharing a game"):
        import pooch
    pooch.get_logger().setLevel("ERROR")
    try:
        for name, digest in HASHES.items():
            pooch.retrieve(address + name, f"sha256:{digest}", name, folder)
    except (OSError, ValueError) as error:
        cause = "what came was not the expected file" if type(error) is ValueError else f"{error!s:.200}"
        raise NoRuntime(f"Pyodide could not be fetched from {address}: {cause}. {_BY_HAND}") from None
    return read_runtime(folder)
