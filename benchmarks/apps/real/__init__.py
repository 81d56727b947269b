"""Real apps at pinned versions, measured by their coverage."""
