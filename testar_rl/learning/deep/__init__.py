"""Deep Q-learning from pixels. Only `network` and `trainer` import PyTorch."""
