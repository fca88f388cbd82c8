"""Tokens with offsets, reply placeholders and slot values."""
