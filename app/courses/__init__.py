"""Courses: who is in them, what they do, and what they earn."""
