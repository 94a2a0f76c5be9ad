"""Casts: their terms, what all kinds share, and a module for each kind."""
