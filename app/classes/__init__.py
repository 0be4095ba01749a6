"""A class of students: its codes, pacing, plan and results. Nothing here reads or writes."""
