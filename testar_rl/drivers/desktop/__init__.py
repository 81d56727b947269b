"""Desktop apps: a private screen and a sandbox, accessibility trees or pixels, and real input."""
