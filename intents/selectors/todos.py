"""What imports have left for the author to rebuild."""

from engine.checks import Finding
from intents.models import Domain
from intents.models.todos import Todo


def of(domain: Domain) -> list[Finding]:
    """Those not ticked off yet."""
    todos = Todo.objects.filter(domain=domain, done=False).values_list("intent__name", "where", "what")
    fix = "Rebuild it here if you need it, then tick it off in the to-do list."
    return [
        Finding("import-todo", "warning", intent, "todos", what, fix, where) for intent, where, what in todos
    ]
