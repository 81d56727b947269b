"""Games: any Gymnasium environment with discrete actions, and a grid world of our own."""
