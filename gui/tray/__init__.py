"""The dice tray, the verdict under it, and the controls that make a cast."""
