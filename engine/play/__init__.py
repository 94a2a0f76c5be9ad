"""The game at the table: what may be done next, and who may see it. `game.Game` is the door."""
