"""The pages that help with one's own poem: its next line, and its patterns."""
