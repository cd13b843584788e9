"""The shipped games, their variants and the shared decks."""
