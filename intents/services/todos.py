from intents import history
from intents.access import Visitor
from intents.models import Change
from intents.models.todos import Todo


def tick(todo: Todo, *, done: bool, by: Visitor) -> Change | None:
    todo.done = done
    summary = "Ticked off a to-do" if done else "Reopened a to-do"
    return history.save(todo.domain, todo, by=by, summary=summary)
