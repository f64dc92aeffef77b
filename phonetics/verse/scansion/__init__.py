"""The metre of a poem, and each line as it is spoken in that metre. Start at `scanner.py`."""
