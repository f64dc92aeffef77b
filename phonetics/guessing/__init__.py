"""Guess the phones of a spelling: eSpeak NG proposes, and a small network corrects it."""
