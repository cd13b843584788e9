"""The passes that every function of the IR goes through."""
