"""Commands that refit the shipped weights to the public data."""
