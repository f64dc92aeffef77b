"""Sound spaces: Parrish's `paper` for arithmetic and tinting, and our `ear` for search."""

from phonetics.spaces.space import DIMENSIONS, Space, SpaceName, Vectors, fit

__all__ = ["DIMENSIONS", "Space", "SpaceName", "Vectors", "fit"]
