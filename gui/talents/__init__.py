"""Views of Talents × Spheres: the grid, the spells and the odds."""
