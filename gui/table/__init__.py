"""For the table: the player display, printed sheets, and luck."""
