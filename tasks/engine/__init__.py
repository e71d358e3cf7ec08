"""What several stages need: planning, the suite runner and the proof."""
