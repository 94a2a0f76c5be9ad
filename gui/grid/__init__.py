"""The Talents × Spheres grid, and the spells of its cells."""
