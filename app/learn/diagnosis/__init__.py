"""Forward problems: the prevalence is known, and the meaning of a result is asked."""
