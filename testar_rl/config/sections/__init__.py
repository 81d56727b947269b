"""The groups of settings. `Settings` is all of them in one flat class."""
