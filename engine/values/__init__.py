"""Slot types: finding values in a message, and resolving them to what an action needs."""
