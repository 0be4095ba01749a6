"""The two lessons."""
