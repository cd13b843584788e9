"""One file that plays a game in a browser."""
