"""The state model: abstraction, the graph and its store."""
