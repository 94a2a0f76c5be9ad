"""Serves each player their own caster, as pages on their phone."""
