"""The main window: its pages, actions, menus and keys, and the opening of files."""
