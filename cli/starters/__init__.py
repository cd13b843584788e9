"""The first games that `cardwright new` writes."""
