"""Rows and cells from the files that people keep tables in. None of it knows what a spell is."""
