"""The review's open questions and waivers."""
