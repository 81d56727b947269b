"""What to type, select and upload."""
