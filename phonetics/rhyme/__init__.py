"""What rhymes with what, how well, and which rhymes are worth offering."""
