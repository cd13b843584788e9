"""The Lark grammar and the JSON Schema."""
