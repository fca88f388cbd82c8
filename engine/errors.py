"""Errors whose message is fit to show to whoever supplied the input."""


class EngineError(Exception):
    """The message names the place, the cause and the fix. `code` outlives any rewording."""

    def __init__(self, message: str, code: str = "invalid") -> None:
        super().__init__(message)
        self.code = code


class FormatError(EngineError):
    """A corpus file is unusable as a whole."""


class DocumentError(EngineError):
    """A document could not be fetched or has no readable text."""


class TrainingError(EngineError):
    """There is nothing to train on, or the settings cannot work."""


class BundleError(EngineError):
    """A bundle is missing, damaged or lacks the part that was asked for."""
