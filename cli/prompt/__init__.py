"""The line-mode prompt."""
