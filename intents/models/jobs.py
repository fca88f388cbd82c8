from django.conf import settings
from django.db import models
from django.utils import timezone

from intents.models.changes import Change
from intents.models.domains import Domain
from intents.models.fields import Json, Text
from intents.models.sources import Source

ACTIVE = ("queued", "running")
QUEUES = ("training", "documents")
DUTIES = (*QUEUES, "sweep")


class Job(models.Model):
    """Work for a worker. This row is the truth; the broker's message carries only its id."""

    class Kind(models.TextChoices):
        PREVIEW = "preview"  # of an import, which then takes its upload over
        IMPORT = "import"
        INDEX = "index"  # reads its source, if it has one, and rebuilds the domain's index
        TRAIN = "train"
        CHECK = "check"
        EVALUATE = "evaluate"
        TEST = "test"  # runs the saved tests
        SORT = "sort"  # the inbox

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="jobs")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    arguments = Json(default=dict)
    upload = models.FileField(blank=True)
    # No constraint: a source can be deleted, and come back by undo, while its job waits.
    source = models.ForeignKey(Source, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    change = models.ForeignKey(Change, models.SET_NULL, null=True, related_name="jobs")

    state = models.CharField(max_length=20, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0.0)  # from 0 to 1
    stage = Text(blank=True)
    log = Text(blank=True)
    error = Text(blank=True)
    result = Json(null=True)

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)  # of its latest attempt
    heartbeat_at = models.DateTimeField(default=timezone.now)  # while queued: when it was last sent
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["domain"],
                condition=models.Q(kind="train", state__in=ACTIVE),
                name="one_active_training",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} job {self.pk}"

    @property
    def files(self) -> str:
        """What an import or its preview was given, in a few words."""
        first, *others = (name for name, _ in self.arguments["files"])
        folder, slash, _ = first.partition("/")
        if slash and all(name.startswith(folder + slash) for name in others):
            return str(folder)
        return f"{first} and {len(others):,} more" if others else str(first)

    @property
    def queue(self) -> str:
        """Apart, so that a long training never holds up an upload."""
        return "training" if self.kind in (self.Kind.TRAIN, self.Kind.EVALUATE) else "documents"

    @property
    def active(self) -> bool:
        return self.state in ACTIVE


class Worker(models.Model):
    """A process that serves a queue, or the sweep. It keeps its row fresh for as long as it lives."""

    duty = models.CharField(max_length=20)  # one of DUTIES
    host = Text()
    pid = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    seen_at = models.DateTimeField()

    class Meta:
        ordering = ["duty", "host", "pid"]

    def __str__(self) -> str:
        return f"{self.host}, process {self.pid}"
