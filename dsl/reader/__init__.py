"""From a file to data that remembers where its text was written, and back."""
