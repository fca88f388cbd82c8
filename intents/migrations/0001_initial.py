import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import intents.models.fields
import intents.models.sharing


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Domain",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("slug", models.SlugField(max_length=80, unique=True)),
                ("name", intents.models.fields.Text(max_length=200)),
                ("language", intents.models.fields.Text(default="en")),
                (
                    "training_options",
                    intents.models.fields.Json(
                        blank=True, default=dict, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("time_zone", intents.models.fields.Text(default="UTC")),
                (
                    "temperature",
                    models.FloatField(
                        default=0.7,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(2.0),
                        ],
                    ),
                ),
                (
                    "intent_threshold",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                (
                    "answer_threshold",
                    models.FloatField(
                        blank=True, null=True, validators=[django.core.validators.MinValueValidator(0.0)]
                    ),
                ),
                ("answer_from_documents", models.BooleanField(default=True)),
                (
                    "phrases",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "hand_over_emails",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("hand_over_webhook", intents.models.fields.Text(blank=True)),
                ("keep_logs", models.BooleanField(default=True)),
                (
                    "log_days",
                    models.PositiveSmallIntegerField(
                        default=90,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3650),
                        ],
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("name", intents.models.fields.Text(max_length=200)),
                (
                    "timeout_seconds",
                    models.FloatField(
                        default=5.0,
                        validators=[
                            django.core.validators.MinValueValidator(0.1),
                            django.core.validators.MaxValueValidator(30.0),
                        ],
                        verbose_name="timeout",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="StoredEncoder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", intents.models.fields.Text(unique=True)),
                ("archive", intents.models.fields.Text(blank=True)),
                ("error", intents.models.fields.Text(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("duty", models.CharField(max_length=20)),
                ("host", intents.models.fields.Text()),
                ("pid", models.PositiveIntegerField()),
                ("started_at", models.DateTimeField()),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "ordering": ["duty", "host", "pid"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "domain",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="intents.domain",
                    ),
                ),
                ("state", models.CharField(max_length=32)),
                ("at", models.DateTimeField(auto_now=True)),
                ("left_out", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Sorting",
            fields=[
                (
                    "domain",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="intents.domain",
                    ),
                ),
                ("at", models.DateTimeField(auto_now=True)),
                ("version_number", models.PositiveIntegerField(null=True)),
                (
                    "groups",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "lessons",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("is_partial", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SourceIndex",
            fields=[
                (
                    "domain",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="intents.domain",
                    ),
                ),
                ("fingerprint", models.CharField(max_length=64)),
                ("archive", models.FileField(upload_to="")),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "channel",
                    models.CharField(
                        choices=[("test", "Test chat"), ("api", "API"), ("site", "Website")], max_length=20
                    ),
                ),
                ("owner_key", models.CharField(blank=True, max_length=120)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("last_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("logged", models.BooleanField(default=True)),
                ("length", models.PositiveIntegerField(default=0)),
                ("busy_until", models.DateTimeField(null=True)),
                ("handed_over_at", models.DateTimeField(null=True)),
                ("wants_person", models.BooleanField(default=False)),
                (
                    "state",
                    intents.models.fields.Json(
                        blank=True, encoder=intents.models.fields.StorableEncoder, null=True
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversations",
                        to="intents.domain",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("summary", intents.models.fields.Text()),
                ("needs_training", models.BooleanField(default=False)),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Viewer"), (2, "Editor"), (3, "Owner")], default=2
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="undone_by",
                        to="intents.change",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Endpoint",
            fields=[
                (
                    "webhook",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        serialize=False,
                        to="intents.webhook",
                    ),
                ),
                ("url", intents.models.fields.Text(max_length=2000, verbose_name="address")),
                ("secret", intents.models.fields.Text()),
            ],
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("last_change", models.BigIntegerField(default=0)),
                ("compared", models.BooleanField(default=False)),
                (
                    "summary",
                    intents.models.fields.Json(
                        blank=True, default=dict, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("accuracy_before", models.FloatField(null=True)),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evaluations",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Doubt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("mistake", "Mistake"), ("suspect", "Suspect"), ("odd", "Odd")],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("utterance", models.BigIntegerField(null=True)),
                ("text", intents.models.fields.Text()),
                ("intent", models.BigIntegerField()),
                ("taken_for", models.BigIntegerField(null=True)),
                ("strength", models.FloatField(default=0.0)),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="intents.domain"
                    ),
                ),
                (
                    "evaluation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="doubts",
                        to="intents.evaluation",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Intent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("name", intents.models.fields.Text(max_length=200)),
                ("description", intents.models.fields.Text(blank=True)),
                ("dialogue_act", intents.models.fields.Text(default="inform", max_length=200)),
                (
                    "context_requirements",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("retrieval_enabled", models.BooleanField(default=False)),
                ("retrieval_collection", intents.models.fields.Text(blank=True, null=True)),
                ("retrieval_top_k", models.IntegerField(default=3)),
                ("exact", models.BooleanField(default=False)),
                ("action", intents.models.fields.Text(blank=True)),
                ("confirm", models.BooleanField(default=False)),
                (
                    "only_after",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="intents",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="IntentScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("intent", models.BigIntegerField()),
                ("tested", models.PositiveIntegerField()),
                ("precision", models.FloatField(null=True)),
                ("recall", models.FloatField(null=True)),
                ("f1", models.FloatField(null=True)),
                ("f1_before", models.FloatField(null=True)),
                (
                    "words",
                    intents.models.fields.Json(
                        blank=True, encoder=intents.models.fields.StorableEncoder, null=True
                    ),
                ),
                ("leans", models.BooleanField(default=False)),
                (
                    "evaluation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="intents.evaluation",
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("f1"), nulls_last=True), "pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(choices=[(1, "Viewer"), (2, "Editor"), (3, "Owner")]),
                ),
                ("note", intents.models.fields.Text(blank=True)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(choices=[(1, "Viewer"), (2, "Editor"), (3, "Owner")]),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="intents.domain",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("live", models.BooleanField(default=False)),
                ("published_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("last_change", models.BigIntegerField(default=0)),
                (
                    "options",
                    intents.models.fields.Json(
                        blank=True, default=dict, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "manifest",
                    intents.models.fields.Json(
                        blank=True, default=dict, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("corpus", models.FileField(upload_to="")),
                ("bundle", models.FileField(upload_to="")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="PasswordReset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("text", intents.models.fields.Text(max_length=10000)),
                (
                    "conditions",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("previous_intent", intents.models.fields.Text(blank=True, null=True)),
                (
                    "outcome",
                    intents.models.fields.Text(
                        blank=True, choices=[("success", "Success"), ("failure", "Failure")], null=True
                    ),
                ),
                (
                    "samples",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("count", models.PositiveIntegerField(default=1)),
                (
                    "buttons",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "intent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="intents.intent",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "replies",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Reported",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("kind", models.CharField(max_length=80)),
                ("severity", models.CharField(max_length=10)),
                (
                    "content",
                    intents.models.fields.Json(
                        blank=True, default=dict, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="intents.domain"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SavedConversation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("title", intents.models.fields.Text(max_length=200)),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_conversations",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SavedTurn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("text", intents.models.fields.Text(max_length=2000)),
                ("day", models.DateField()),
                (
                    "kind",
                    intents.models.fields.Text(
                        blank=True,
                        choices=[
                            ("reply", "A reply"),
                            ("ask", "A question for a slot"),
                            ("confirm", "A question to confirm"),
                            ("action", "Its action"),
                            ("document", "A passage"),
                            ("cancelled", "Cancelling"),
                            ("fallback", "The fallback"),
                        ],
                    ),
                ),
                ("intent", intents.models.fields.Text(blank=True, max_length=200)),
                (
                    "slots",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("no_other_slots", models.BooleanField(default=False)),
                (
                    "words",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("source", models.BigIntegerField(blank=True, null=True)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="intents.savedconversation",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_turns",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Sharing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("key", models.CharField(default=intents.models.sharing.new_key, max_length=24, unique=True)),
                ("link_on", models.BooleanField(default=False, verbose_name="share link")),
                ("widget_on", models.BooleanField(default=False, verbose_name="widget")),
                (
                    "origins",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("title", intents.models.fields.Text(blank=True, max_length=200)),
                ("greeting", intents.models.fields.Text(blank=True, max_length=2000)),
                ("invitation", intents.models.fields.Text(blank=True, max_length=200)),
                (
                    "domain",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="intents.domain"
                    ),
                ),
            ],
            options={
                "verbose_name": "sharing setting",
                "verbose_name_plural": "sharing settings",
            },
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("name", intents.models.fields.Text(max_length=200)),
                ("type", intents.models.fields.Text(default="string", max_length=200)),
                ("required", models.BooleanField(default=False)),
                ("prompt", intents.models.fields.Text(blank=True, max_length=10000)),
                ("remember", models.BooleanField(default=False)),
                (
                    "buttons",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "intent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="slots", to="intents.intent"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SlotType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("name", intents.models.fields.Text(max_length=200)),
                (
                    "values",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("closed", models.BooleanField(default=False)),
                ("pattern", intents.models.fields.Text(blank=True)),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="slot_types",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("title", intents.models.fields.Text(blank=True, max_length=200)),
                ("collection", intents.models.fields.Text(blank=True, max_length=200)),
                ("url", intents.models.fields.Text(blank=True)),
                ("filename", intents.models.fields.Text(blank=True)),
                ("original", models.FileField(upload_to="")),
                (
                    "refresh_hours",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Only by hand"),
                            (1, "Every hour"),
                            (24, "Every day"),
                            (168, "Every week"),
                        ],
                        default=0,
                    ),
                ),
                ("edits", models.PositiveIntegerField(default=0)),
                (
                    "state",
                    intents.models.fields.Text(
                        choices=[("waiting", "Waiting"), ("ready", "Ready"), ("failed", "Failed")],
                        default="waiting",
                    ),
                ),
                ("error", intents.models.fields.Text(blank=True)),
                ("markdown", intents.models.fields.Text(blank=True)),
                ("found_title", intents.models.fields.Text(blank=True)),
                ("uncorrected", intents.models.fields.Text(blank=True, null=True)),
                ("previous", intents.models.fields.Text(blank=True)),
                (
                    "retired",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "set_aside",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("tried_at", models.DateTimeField(blank=True, null=True)),
                ("read_at", models.DateTimeField(blank=True, null=True)),
                ("changed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sources",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("preview", "Preview"),
                            ("import", "Import"),
                            ("index", "Index"),
                            ("train", "Train"),
                            ("check", "Check"),
                            ("evaluate", "Evaluate"),
                            ("test", "Test"),
                            ("sort", "Sort"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "arguments",
                    intents.models.fields.Json(
                        blank=True, default=dict, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("upload", models.FileField(blank=True, upload_to="")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=20,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("progress", models.FloatField(default=0.0)),
                ("stage", intents.models.fields.Text(blank=True)),
                ("log", intents.models.fields.Text(blank=True)),
                ("error", intents.models.fields.Text(blank=True)),
                (
                    "result",
                    intents.models.fields.Json(
                        blank=True, encoder=intents.models.fields.StorableEncoder, null=True
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("heartbeat_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "change",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="jobs",
                        to="intents.change",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="intents.domain"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="intents.source",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("passage", intents.models.fields.Text()),
                (
                    "headings",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("question", intents.models.fields.Text(blank=True)),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="intents.domain",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="intents.source",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=40)),
                (
                    "before",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                (
                    "after",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("rows", models.PositiveIntegerField(default=0)),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="intents.change"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Todo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("where", intents.models.fields.Text()),
                ("what", intents.models.fields.Text()),
                ("done", models.BooleanField(default=False)),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="todos", to="intents.domain"
                    ),
                ),
                (
                    "intent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="todos",
                        to="intents.intent",
                    ),
                ),
            ],
            options={
                "verbose_name": "to-do",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", intents.models.fields.Text()),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("ending", models.CharField(max_length=4)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("used_on", models.DateField(null=True)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "domain",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="intents.domain",
                    ),
                ),
                (
                    "revoked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fingerprint", models.CharField(max_length=64)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("tests", models.PositiveIntegerField()),
                ("passed", models.PositiveIntegerField()),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trials",
                        to="intents.domain",
                    ),
                ),
                (
                    "version",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trial",
                        to="intents.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Failure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("of_turn", models.BooleanField()),
                ("row", models.BigIntegerField()),
                (
                    "outcome",
                    intents.models.fields.Json(blank=True, encoder=intents.models.fields.StorableEncoder),
                ),
                (
                    "trial",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="failures",
                        to="intents.trial",
                    ),
                ),
            ],
            options={
                "ordering": ["-of_turn", "row"],
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("counted_on", models.DateField(null=True)),
                ("outcome", models.CharField(default="follow-up", max_length=10)),
                ("intent", intents.models.fields.Text(blank=True)),
                ("thumb", models.SmallIntegerField(default=0)),
                ("disliked", models.BooleanField(default=False)),
                ("flagged", models.BooleanField(default=False)),
                ("version_number", models.PositiveIntegerField(null=True)),
                ("text", intents.models.fields.Text()),
                (
                    "answer",
                    intents.models.fields.Json(blank=True, encoder=intents.models.fields.StorableEncoder),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="intents.conversation",
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="intents.decision",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="KeyedRequest",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("message", models.CharField(max_length=64)),
                ("busy_until", models.DateTimeField()),
                (
                    "turn",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="intents.turn",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Utterance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("text", intents.models.fields.Text(max_length=2000)),
                (
                    "spans",
                    intents.models.fields.Json(
                        blank=True, default=list, encoder=intents.models.fields.StorableEncoder
                    ),
                ),
                ("previous_intent", intents.models.fields.Text(blank=True, null=True)),
                ("test_only", models.BooleanField(default=False)),
                ("pattern", intents.models.fields.Text(blank=True)),
                (
                    "domain",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="utterances",
                        to="intents.domain",
                    ),
                ),
                (
                    "intent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="utterances",
                        to="intents.intent",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False)),
                ("key", models.CharField(editable=False, max_length=32)),
                ("message", intents.models.fields.Text()),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dismissals",
                        to="intents.domain",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["domain", "key"], name="dismissals_by_key")],
            },
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(
                fields=["domain", "-wants_person", "-last_at", "channel", "logged"],
                name="conversations_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(fields=["domain", "owner_key"], name="conversations_by_owner"),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(
                condition=models.Q(("logged", False)), fields=["last_at"], name="conversations_unlogged"
            ),
        ),
        migrations.AddConstraint(
            model_name="webhook",
            constraint=models.UniqueConstraint(fields=("domain", "name"), name="one_webhook_a_name"),
        ),
        migrations.AddIndex(
            model_name="doubt",
            index=models.Index(fields=["evaluation", "intent", "taken_for"], name="doubts_by_pair"),
        ),
        migrations.AddConstraint(
            model_name="intent",
            constraint=models.UniqueConstraint(fields=("domain", "name"), name="one_intent_a_name"),
        ),
        migrations.AddConstraint(
            model_name="intentscore",
            constraint=models.UniqueConstraint(fields=("evaluation", "intent"), name="one_score_an_intent"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("domain", "user"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="modelversion",
            constraint=models.UniqueConstraint(fields=("domain", "number"), name="one_version_a_number"),
        ),
        migrations.AddConstraint(
            model_name="modelversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("live", True)), fields=("domain",), name="one_live_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(fields=("intent", "name"), name="one_slot_a_name"),
        ),
        migrations.AddConstraint(
            model_name="slottype",
            constraint=models.UniqueConstraint(fields=("domain", "name"), name="one_slot_type_a_name"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "train"), ("state__in", ("queued", "running"))),
                fields=("domain",),
                name="one_active_training",
            ),
        ),
        migrations.AddConstraint(
            model_name="failure",
            constraint=models.UniqueConstraint(fields=("trial", "of_turn", "row"), name="one_failure_a_test"),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(fields=["domain", "at"], name="turns_by_age"),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(
                fields=["domain", "counted_on", "outcome", "intent", "thumb"], name="turns_counted"
            ),
        ),
        migrations.AddIndex(
            model_name="turn",
            index=models.Index(
                condition=models.Q(("flagged", True)),
                fields=["domain", "id", "decision", "outcome", "disliked", "counted_on", "flagged"],
                name="turns_flagged",
            ),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(fields=["domain", "intent", "id"], name="utterances_by_intent"),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("test_only", True)), fields=["domain", "id"], name="test_only_utterances"
            ),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("previous_intent__isnull", False)),
                fields=["domain", "previous_intent"],
                name="utterances_by_previous_intent",
            ),
        ),
    ]
