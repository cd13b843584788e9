"""From the legal actions to menus, and from typed words to a move."""
