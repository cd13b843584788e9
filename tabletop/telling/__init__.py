"""Showing the table, and telling what happened and why."""
