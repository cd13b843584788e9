"""From files to one merged document that remembers where its text was written."""

from .assembling import name_the_variant, read_document, read_text
from .files import shipped_names
from .writing import dump

__all__ = ["dump", "name_the_variant", "read_document", "read_text", "shipped_names"]
