"""A line as it is spoken, and the metre, forms and devices of verse."""
