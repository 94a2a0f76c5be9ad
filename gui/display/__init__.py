"""The player display."""
