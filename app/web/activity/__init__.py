"""One learner's view of one activity, from the request to the row and the sheet."""
