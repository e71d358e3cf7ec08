"""Looks for defects that need no requirement to be seen."""
