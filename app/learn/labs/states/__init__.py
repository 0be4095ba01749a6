"""Lab 7: one mixture, many or none, for any confusion matrix."""
