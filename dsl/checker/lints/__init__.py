"""Warnings about what is allowed, but is likely a slip."""
