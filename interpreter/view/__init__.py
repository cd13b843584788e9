"""A game as one seat sees it: values, events, sentences and masks."""
