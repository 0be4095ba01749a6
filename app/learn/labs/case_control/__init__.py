"""Lab 3: sampling by outcome multiplies every level's odds by one constant."""
