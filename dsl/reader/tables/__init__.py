"""Tables: written out in a ruleset, pasted into one, or kept in a sheet beside it."""
