"""Lab 5: which learners notice importance weights?"""
