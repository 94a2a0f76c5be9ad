"""The log: its list, corrections, exports and luck."""
