"""Talents × Spheres: rulesets, the judging of a roll, and its odds."""
