"""Names and types: from a merged document to a checked ruleset."""
