"""From text to a checked, typed ruleset."""
