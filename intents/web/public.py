"""The live bot, for people with no account. They see replies and nothing of how they were chosen."""

from collections.abc import Callable
from functools import wraps

from csp.decorators import csp_replace
from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from engine.errors import EngineError
from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.models import Conversation, Turn
from intents.models.sharing import Sharing
from intents.selectors import versions
from intents.services import chat, throttling
from intents.services.sharing import public_address
from intents.web import clients

MESSAGES_A_MINUTE = 300  # from one address, which a whole office may share
_OFF = "This chat has been closed."
_TROUBLE = "The assistant cannot answer just now. Please try again in a moment."


@require_safe
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    sharing = access.get_sharing(key)
    if not (sharing and sharing.link_on):
        return _closed(request)
    return render(request, "public/chat.html", {"sharing": sharing})


@require_safe
@never_cache
@xframe_options_exempt
def frame(request: HttpRequest, key: str) -> HttpResponseBase:
    """Browsers show it only inside the listed sites' pages."""
    sharing = access.get_sharing(key)
    if not (sharing and sharing.widget_works) or request.headers.get("Sec-Fetch-Dest") == "document":
        return _closed(request)
    response = render(request, "public/chat.html", {"sharing": sharing, "framed": True})
    return csp_replace({"frame-ancestors": sharing.origins})(lambda _: response)(request)


@require_safe
@never_cache
def widget(request: HttpRequest, key: str) -> HttpResponse:
    """The script that a site names. While the widget is off, its pages show no button."""
    sharing = access.get_sharing(key)
    if not (sharing and sharing.widget_works):
        return HttpResponse("// This chat is switched off.\n", content_type="text/javascript", status=404)
    return redirect(static("js/widget.js"))


def _public(view: Callable[..., Json]) -> Callable[..., HttpResponse]:
    """A write that uses no cookie, so it has no CSRF token; other sites' scripts are refused by origin."""

    @csrf_exempt
    @require_POST
    @wraps(view)
    def answer(request: HttpRequest, key: str, **arguments: str) -> HttpResponse:
        sharing = access.get_sharing(key)
        if not (sharing and (sharing.link_on or sharing.widget_works)):
            return JsonResponse({"error": _OFF}, status=404)
        own = f"{request.scheme}://{request.get_host()}"
        if request.headers.get("Origin", own) != own:
            return JsonResponse({"error": "Other sites may only show this chat as its widget."}, status=403)
        try:
            throttling.check(f"site:{key}:{clients.address(request)}", per_minute=MESSAGES_A_MINUTE)
            return JsonResponse(view(request, sharing, **arguments))
        except ValidationError as error:
            return JsonResponse({"error": " ".join(error.messages)}, status=400)
        except Refused as error:
            message = _TROUBLE if error.code == "not-trained" else str(error)
            return JsonResponse({"error": message}, status=error.status)
        except EngineError:  # its message is for authors, and may name files
            return JsonResponse({"error": _TROUBLE}, status=503)

    return answer


@_public
def say(request: HttpRequest, sharing: Sharing) -> Json:
    domain, signer = sharing.domain, _signer(sharing)
    try:
        known = domain.conversations.filter(pk=signer.unsign(request.POST.get("conversation", ""))).first()
    except signing.BadSignature:
        known = None
    turn = chat.say(
        known or chat.start(domain, by=None, channel=Conversation.Channel.SITE),
        text=request.POST.get("text", ""),
        version=versions.live(domain),
        key=request.POST.get("key", ""),
    )
    context = {
        "turn": turn,
        "answer": turn.answer,
        "passages": [(passage, public_address(passage["url"])) for passage in turn.answer["passages"]],
        "thumbs_url": reverse("site-rate", args=[sharing.key, _signer(sharing, "turn").sign(str(turn.pk))]),
    }
    html = render_to_string("public/turn.html", context)
    return {"html": html, "conversation": signer.sign(str(turn.conversation_id))}


@_public
def rate(request: HttpRequest, sharing: Sharing, signed: str) -> Json:
    thumb = forms.IntegerField(min_value=-1, max_value=1).clean(request.POST.get("thumb"))
    try:
        chat.rate(Turn.objects.get(pk=_signer(sharing, "turn").unsign(signed)), thumb)
    except (signing.BadSignature, Turn.DoesNotExist):
        raise Http404 from None
    return {}


def _signer(sharing: Sharing, what: str = "conversation") -> signing.Signer:
    """Only the visitor who was handed an id can use it, though members see ids in the inbox."""
    return signing.Signer(salt=f"site-{what}:{sharing.key}")


def _closed(request: HttpRequest) -> HttpResponse:
    return render(request, "public/closed.html", {"message": _OFF}, status=404)
