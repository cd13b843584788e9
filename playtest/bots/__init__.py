"""Who can take a seat, and how each chooses."""
