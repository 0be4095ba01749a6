from hypothesis import strategies as st

from app.core.population import Population


def _populations(least):
    row = st.lists(st.integers(least, 6), min_size=4, max_size=4)
    return st.builds(Population.of, row, row)


populations, full_populations = _populations(0), _populations(1)
factors = st.fractions("1/20", 20, max_denominator=20)
probabilities = st.fractions(0, 1, max_denominator=20)
