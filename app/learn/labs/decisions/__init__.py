"""Lab 4: which decision rules carry over from a shifted source?"""
