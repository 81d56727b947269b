"""Sessions that are started again when lost, and may run in other processes or on other machines."""
