"""Small themed widgets. All of them show text as text, never as markup."""
