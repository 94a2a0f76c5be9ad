"""Views of the Spell Matrix: spells, the board, odds, and the pick of a Height."""
