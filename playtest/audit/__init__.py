"""The stages of `cardwright check` that run a ruleset: its examples, and games of bots."""
