"""All that touches the system under test. Sensors observe and act; they never judge."""
