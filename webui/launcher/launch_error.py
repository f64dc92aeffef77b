class LaunchError(Exception):
    """The site cannot start. The message says why, and what to do."""
