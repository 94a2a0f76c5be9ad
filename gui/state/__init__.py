"""The little state that is about the screen: the view shown, the throw, and background work."""
