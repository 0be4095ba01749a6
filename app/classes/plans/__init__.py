"""A class's plan: its pages in order, the ready plans, and plan files."""
