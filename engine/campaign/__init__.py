"""A campaign: its casters and log, the commands that change them, and their storage."""
