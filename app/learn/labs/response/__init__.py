"""Lab 2: randomized response, a channel built to hide each answer and keep the rate."""
