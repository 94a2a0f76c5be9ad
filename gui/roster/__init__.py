"""The casters, and what they have in play."""
