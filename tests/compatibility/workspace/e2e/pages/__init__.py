"""How things are done. What must be true is in the tests."""
