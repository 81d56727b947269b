"""A small Django project that uses the common features of the admin."""
