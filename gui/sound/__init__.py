"""The sound of a throw and of its verdict, made from sums and played by miniaudio."""
