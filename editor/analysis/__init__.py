"""What the reader and the checker make of a ruleset, kept for the answers."""
