"""The Rules Lab, which compares and edits rulesets and touches no campaign."""
