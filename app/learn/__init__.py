"""What a student works on, alone or in a class."""
