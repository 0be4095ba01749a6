"""Short questions in everyday words, one idea each: the checks, and practice on an idea."""
