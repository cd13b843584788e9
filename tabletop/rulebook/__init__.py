"""A rulebook for people, made from a ruleset's own sentences and tables."""
