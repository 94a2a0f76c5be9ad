"""The Plan page, which compares spells, pools, casters and ranks."""
