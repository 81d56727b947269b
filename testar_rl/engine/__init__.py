"""The loop that run, replay and shrinking all step through."""
