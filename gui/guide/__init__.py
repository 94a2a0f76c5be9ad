"""Leads a player from their GM's game file to a caster file to send back."""
