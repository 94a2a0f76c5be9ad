"""Files in and out: spell lists, casters, logs and tables."""
