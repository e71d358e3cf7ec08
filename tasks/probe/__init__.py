"""Turns each component's sensors on it, and gathers what they and the run's tests have observed."""

from .sensing import Sensing, require_programs, require_sensors, require_usable

__all__ = ["Sensing", "require_programs", "require_sensors", "require_usable"]
