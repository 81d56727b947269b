"""Fern & Fig, a small shop to try the tool on. Each planted fault is marked "Planted" in the source."""
