"""The two-state course: the board, the guide, the lesson and practice."""
