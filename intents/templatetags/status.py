from django import template

from intents.selectors import workers

register = template.Library()
register.filter("has_no_worker", workers.none_for)
