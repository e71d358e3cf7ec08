"""Results that other tools made."""
