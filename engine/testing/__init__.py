"""Puts a bot through saved tests. Nothing here runs an action or reads the clock."""

from engine.testing.judging import Expected, Outcome
from engine.testing.names import Names
from engine.testing.running import Line, Tester

__all__ = ["Expected", "Line", "Names", "Outcome", "Tester"]
