"""The one place where bytes become text: for rulesets, sheets, saves and piped input."""

import json
from io import BufferedReader, BytesIO, TextIOWrapper


def text_stream(stream: BufferedReader, errors: str = "strict") -> TextIOWrapper:
    """UTF-8, UTF-16 or UTF-32, read without its byte-order mark and with every line ending as a newline.

    Anything else raises UnicodeDecodeError, since a guess would quietly turn one symbol into another.
    """
    return TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), errors)


def decoded(content: bytes, errors: str = "strict") -> str:
    return text_stream(BufferedReader(BytesIO(content)), errors).read()
