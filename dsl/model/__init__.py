"""What the stages hand on: documents, the typed tree and the checked ruleset."""
