"""What every activity is made of, and what an edit does to a learner's work on one."""
