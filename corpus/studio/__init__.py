"""The studio's instruments, set up on the active index and the stored poems."""
