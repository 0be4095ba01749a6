"""Lab 8: cut-offs, the ROC curve, and EM on whole scores."""
