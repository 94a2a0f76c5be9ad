"""The live histogram and the pool advisor."""
