"""All that is stored: dictionary, poems, reviews and the index."""
