"""Small applications of different builds, with faults that can be switched on while they run."""
