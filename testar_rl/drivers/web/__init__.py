"""The driver for web apps. docs/web.md says what it does; `page/` holds the part that runs in the page."""
