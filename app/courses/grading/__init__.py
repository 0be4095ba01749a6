"""A plan as homework: its times, points and rules, and each student's score."""
