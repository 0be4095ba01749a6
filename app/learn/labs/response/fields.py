"""The settings of the lab on randomized response."""

from app.engine.field import NumberSetting
from app.parsing.answers import read_probability
from app.parsing.counts import read_count

C = NumberSetting("c", "1", read_probability, "c")
# How many times everyone has been asked. It is also the seed of their coins.
ROUND = NumberSetting("round", "0", read_count, shared=False)
# The share of cheats that the student is trying for the second school.
TRIAL = NumberSetting("trial", "1/2", read_probability, "t", shared=False)
