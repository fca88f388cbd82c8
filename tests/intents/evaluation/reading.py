from django.urls import reverse
from lxml import html


def address(route, *arguments):
    return reverse(route, args=["travel", *arguments])


def parts(client, url, path):
    return html.fromstring(client.get(url).content.decode()).xpath(path)


def words(client, url, path="//main"):
    return " ".join(word for part in parts(client, url, path) for word in " ".join(part.itertext()).split())


def mistake(text, intent, taken_for, confidence=0.5):
    return {
        "text": text,
        "intent": intent,
        "taken_for": taken_for,
        "confidence": confidence,
        "suspect": False,
    }
