"""The site, its JSON paths and the launcher."""

__version__ = "0.1.0"
