"""Bots, simulation, statistics and reports."""
