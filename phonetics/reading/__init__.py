"""The steps by which the pronouncer reads a text: tokens, then derivation, then guesses."""
