"""What the rest needs of Postgres itself: bulk copies, locks, consistent reads and outages."""
