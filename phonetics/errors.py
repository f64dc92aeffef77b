class InputError(ValueError):
    """Input that cannot be used. The message says why, in words fit to show to its author."""
