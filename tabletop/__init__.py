"""A game as people meet it, with no terminal in it."""
