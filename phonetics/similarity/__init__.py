"""How alike things sound: phone alignment, and the ranking of words, phrases and lines by it."""
