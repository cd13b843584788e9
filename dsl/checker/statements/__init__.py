"""Checks the lines of a step."""
