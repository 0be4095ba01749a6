"""Estimates from counted data: intervals, the calculator, and more than two states."""
