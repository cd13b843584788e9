"""From the text of a rule to its syntax tree."""
