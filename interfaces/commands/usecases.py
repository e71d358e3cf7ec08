"""Use cases and their variants."""
