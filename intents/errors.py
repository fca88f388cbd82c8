"""Why the studio will not do something, in words fit to show to whoever asked."""

from django.db.models import Model

from engine.errors import EngineError


class Refused(EngineError):
    """The input is at fault. `field` names the part of it, if one part is."""

    status = 400

    def __init__(self, message: str, code: str = "invalid", *, field: str | None = None) -> None:
        super().__init__(message, code)
        self.field = field


class Conflict(Refused):
    """The request is sound, but not in the state that things are in."""

    status = 409


class StaleWrite(Conflict):
    """The row changed since it was read. `stored` is the row now, or None if it is gone."""

    def __init__(self, stored: Model | None) -> None:
        what = "changed" if stored else "deleted"
        super().__init__(f"This was {what} in another tab or by someone else meanwhile.", "stale-write")
        self.stored = stored


class NotFound(Refused):
    """A field names something that does not exist."""

    status = 404


class TooMany(Refused):
    """The caller went past a rate limit, and may come back in `seconds`."""

    status = 429

    def __init__(self, per_minute: int, seconds: int) -> None:
        message = f"That is over the limit of {per_minute:,} requests a minute. Try again in {seconds} s."
        super().__init__(message, "too-many-requests")
        self.seconds = seconds
