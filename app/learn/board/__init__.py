"""The board: a problem, its markers, the three answers and their audit."""
