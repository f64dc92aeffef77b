"""How it works: the papers' ideas, and the measurements."""
