"""The Rules Lab, which compares and edits games. It knows no campaign."""
