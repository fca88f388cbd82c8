"""Requests to the routes of a furnished studio, each of which leaves it as it was."""

import json
import re
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.db.models import Model
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse
from sesame.utils import get_query_string

from intents.api.urls import api
from intents.models import Conversation, Intent, Reported, Token
from intents.services import chat, keys, tokens
from tests.intents.web.routes import CALLS, OWN_CONVERSATION, PAGES

_WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "(\w+)"')


def addresses(patterns=None, namespace=""):
    """Every URL pattern's name, with the names of its parameters."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        own = list(pattern.pattern.converters)
        if hasattr(pattern, "url_patterns"):
            inner = addresses(
                pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else namespace
            )
            yield from ((name, own + parameters) for name, parameters in inner)
        else:
            yield f"{namespace}{pattern.name}", own


def operations():
    """The API's calls by name, each with its method and its path."""
    return {
        call["operationId"]: (method.upper(), path)
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method, call in methods.items()
    }


@contextmanager
def undone():
    """Yields a function that lists the tables written to so far."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        yield lambda: [found[1] for query in queries if (found := _WRITE.match(query["sql"]))]
        transaction.set_rollback(True)


class Visitor:
    def __init__(self, furnished, username, **options):
        self.furnished = furnished
        self.user = User.objects.filter(username=username).first()
        self.client = Client(raise_request_exception=False, **options)
        if self.user:
            self.client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        self._cookies = self.client.cookies.output(attrs=[], header="", sep=";")
        self._parameters = dict(addresses())

    def url(self, name):
        furnished = self.furnished
        special = {
            "sign-in-link": lambda: reverse(name) + get_query_string(User.objects.get(username="member")),
            "join": lambda: reverse(name, query={"key": furnished.invitation_key}),
            "reset-password": lambda: reverse(name, query={"key": furnished.reset_key}),
            "restore-domain": lambda: reverse(name, args=[furnished.deleted.slug]),
            "site-rate": lambda: furnished.rating_url,
        }
        if name in special:
            return special[name]()
        values = {
            "slug": lambda: furnished.domain.slug,
            "pk": lambda: _id(PAGES[name].row),
            "other": lambda: Intent.objects.last().pk,
            "number": lambda: 1,
            "key": lambda: furnished.share_key if name.startswith("site-") else Reported.objects.first().key,
        }
        return reverse(name, kwargs={one: values[one]() for one in self._parameters[name]})

    def visit(self, name, method=None):
        """The answer, and the tables that it wrote to."""
        route = PAGES[name]
        return self.request(method or route.method, self.url(name), _sent(route))

    def request(self, method, url, data=None):
        self.client.cookies.clear()
        self.client.cookies.load(self._cookies)  # signing in or out must not outlast its request either
        with undone() as written:
            return getattr(self.client, method.lower())(url, data), written()


class Script:
    """Calls the API with a token of `username`, which with a `domain` only chats."""

    def __init__(self, furnished, username, domain=None):
        self.slug = furnished.domain.slug
        self._operations = operations()
        user = User.objects.filter(username=username).first()
        secret = tokens.create(user, domain=domain) if user else "wrong"
        self.client = Client(raise_request_exception=False, headers={"Authorization": f"Bearer {secret}"})
        token = Token.objects.filter(digest=keys.digest(secret)).first()
        conversation = chat.start(
            furnished.domain, channel=Conversation.Channel.API, owner_key=f"token:{token and token.pk}"
        )
        self._turn = chat.say(conversation, text="hello", version=furnished.domain.versions.get())

    def call(self, name):
        route, (method, path) = CALLS[name], self._operations[name]
        id = self._turn.conversation_id if route.row is OWN_CONVERSATION else route.row and _id(route.row)
        url, sent = path.format(slug=self.slug, id=id, version=1, turn=self._turn.pk), _sent(route)
        with undone() as written:
            if "file" in sent:
                return self.client.post(url, sent), written()
            return self.client.generic(method, url, json.dumps(sent), "application/json"), written()


def _id(row):
    rows = row.objects.all() if isinstance(row, type) else row.all()
    return rows.earliest("started_at" if rows.model is Conversation else "pk").pk


def _sent(route):
    def value(one):
        if isinstance(one, bytes):
            return SimpleUploadedFile("new.csv", one)
        return _id(one) if isinstance(one, type) and issubclass(one, Model) else one

    return {name: value(one) for name, one in route.send.items()}
