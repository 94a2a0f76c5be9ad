"""The Qt application. It holds no rule of the game."""
