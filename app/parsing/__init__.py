"""Read what people type and paste: numbers, keywords, counts and tables."""
