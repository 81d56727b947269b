"""Test a GUI without scripts."""
