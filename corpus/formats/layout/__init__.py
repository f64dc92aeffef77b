"""What each line of typed or printed verse is. `corpus.formats.plain` runs these steps in order."""
