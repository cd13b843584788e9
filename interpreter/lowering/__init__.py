"""From the typed tree to the IR that both back ends run, and the passes over that."""
