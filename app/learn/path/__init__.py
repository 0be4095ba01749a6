"""One path through everything that there is to learn, with the student's progress on it."""
