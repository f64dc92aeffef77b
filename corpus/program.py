"""How messages name a command, so that it runs as written."""

from pathlib import Path

_IS_CHECKOUT = (Path(__file__).parent.parent / "manage.py").exists()


def command(arguments: str) -> str:
    """`make run` puts nothing on the PATH, and an installed package has no manage.py."""
    return f"{'./manage.py' if _IS_CHECKOUT else 'soundalike'} {arguments}"
