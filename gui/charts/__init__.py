"""Plots of chances. They know no campaign."""
