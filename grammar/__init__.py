"""The Lark grammars and the JSON Schema."""
