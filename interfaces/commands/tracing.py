"""Traceability and test ideas."""
