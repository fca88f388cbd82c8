"""What to learn from real messages: which ones the bot missed, which are alike, and which teach it most."""
