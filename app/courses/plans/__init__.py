"""A class's pages in order, and what an instructor writes."""
