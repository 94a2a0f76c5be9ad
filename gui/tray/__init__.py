"""Dice in three dimensions: their shapes, their throw, and where they come to lie."""
