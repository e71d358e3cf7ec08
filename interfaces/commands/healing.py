"""Repairs, and the questions that a red test raises."""
