"""Gives each expression its meaning and its type."""
