"""The exact mathematics, on the standard library alone."""
