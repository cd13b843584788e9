"""From files to one merged document that remembers where its text was written."""
