"""From a file and those that it extends or uses to one merged document."""
