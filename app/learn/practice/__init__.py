"""Practice, with a problem for every seed."""
