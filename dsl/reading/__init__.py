"""From files to one merged document that remembers where its text was written."""

from .assembling import read_document, read_text
from .blaming import name_the_variant
from .files import shipped_names
from .schema import schema_text
from .writing import NoSuchPart, dump

__all__ = [
    "NoSuchPart",
    "dump",
    "name_the_variant",
    "read_document",
    "read_text",
    "schema_text",
    "shipped_names",
]
