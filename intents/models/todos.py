from django.db import models

from intents.models.corpus import Intent
from intents.models.domains import Domain
from intents.models.fields import Text
from intents.models.row import Row


class Todo(Row):
    """A flow or piece of code from an imported bot that has no home here, for the author to rebuild."""

    DERIVED = frozenset({"done"})  # a tick is no reason to refuse the undo of its import
    TRAINED_ON = False

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="todos")
    intent = models.ForeignKey(Intent, models.CASCADE, related_name="todos", null=True)
    where = Text()
    what = Text()
    done = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        verbose_name = "to-do"

    def __str__(self) -> str:
        return self.what
