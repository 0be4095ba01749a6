"""What an instructor writes: scenarios and questions. Their text is only ever a value."""
