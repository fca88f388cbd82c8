"""Puts a bot through saved tests. Nothing here runs an action or reads the clock."""
