"""A class's list of students: reading it, claiming a place on it, and the gradebook file."""
