"""The stored dictionary, the curators' corrections, and the sounds of stored lines."""
