"""The site, its JSON paths and the launcher."""
