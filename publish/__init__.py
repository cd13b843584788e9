"""What a designer hands out: printed cards, the printed rulebook and the browser page."""
