"""Instruments for playing with sound: arithmetic, tinting, blending, walks and patterns."""
