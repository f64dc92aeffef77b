"""What happens to every request: its queue, its limits, and how it is refused."""
