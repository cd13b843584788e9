"""What `cardwright balance` finds out: the worth of cards and moves, seats, skill, and shape."""
