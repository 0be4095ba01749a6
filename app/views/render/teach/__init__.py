"""The view objects of the instructor's pages."""
