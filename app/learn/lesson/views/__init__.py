"""The sheets of the two lessons."""
