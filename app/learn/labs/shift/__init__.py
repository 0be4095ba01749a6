"""Lab 1: make a source from a target, and see which assumptions about shift survive."""
