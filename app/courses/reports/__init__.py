"""What a class has done, read from the record, and its exports."""
