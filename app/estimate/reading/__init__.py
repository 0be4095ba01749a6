"""Read counts from pasted text and from files of predictions."""
