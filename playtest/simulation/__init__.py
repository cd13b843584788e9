"""Many games of bots, and the figures that follow from them."""
