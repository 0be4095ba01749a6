"""The estimate page: its forms as they are read, and its results as they are reported."""
