"""Views of the campaign: its casters, log and files."""
