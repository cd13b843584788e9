"""The back end that runs the IR as Python. It alone keeps events, and can say where a rule failed."""
