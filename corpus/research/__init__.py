"""Evaluation, experiments and training. Nothing that serves a request imports them."""
