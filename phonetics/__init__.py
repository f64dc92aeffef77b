"""The sound of English, with no framework or database."""
