"""Editors of spells and suggestions, which serve both a campaign and the Rules Lab."""
