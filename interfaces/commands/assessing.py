"""`surveyor assess`."""
