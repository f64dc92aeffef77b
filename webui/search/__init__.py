"""The pages that find words, rhymes, phrases and lines, and those that explain a result."""
