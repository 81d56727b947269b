"""test.settings, read into typed settings."""
