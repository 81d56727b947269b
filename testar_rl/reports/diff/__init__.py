"""What changed in an app, told from the models of two runs."""
