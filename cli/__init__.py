"""The commands, the prompt and all terminal output."""
