"""The language server: help with a ruleset as it is typed."""
