"""The settings of the lab on many states that are in neither the grid nor the paste."""

from app.engine.field import ChoiceSetting

DIGITS_METHOD = ChoiceSetting(
    "digits-method", {"counting": "not corrected", "corrected": "corrected"}, shared=False
)
