from typing import ClassVar

from django.db import models


class Row(models.Model):
    """Something that authors edit, and so is only written through `history.record()`."""

    # Fields that a worker fills in. A change to them is no later work, and never blocks an undo.
    DERIVED: ClassVar[frozenset[str]] = frozenset()
    # Whether the bot must be trained again to learn of a change.
    TRAINED_ON: ClassVar[bool] = True

    version = models.PositiveIntegerField(default=1, editable=False)

    class Meta:
        abstract = True
