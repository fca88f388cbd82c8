"""The to-do list that imports leave."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from intents import access
from intents.models import Role
from intents.models.todos import Todo
from intents.services import todos
from intents.web import writes
from intents.web.pages import domain_page, paged


@login_required
def index(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    rows, left = domain.todos.select_related("intent"), domain.todos.filter(done=False).count()
    return domain_page(request, domain, "transfer/todos.html", todos=paged(request, rows), left=left)


@writes.write
def save(request: HttpRequest, pk: int) -> None:
    todo = access.get(request.user, Todo, pk, need=Role.EDITOR)
    todos.tick(todo, by=request.user, **writes.edited(request, todo, {"done": writes.switch()}))
