"""Reviews in several passes."""
