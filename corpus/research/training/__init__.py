"""Make the shipped weights and word lists again from their sources."""
