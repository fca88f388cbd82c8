"""The share link and the widget, which need no sign-in, and the page that turns them on."""

from django.urls import include, path

from intents.web import public, sharing

_in_a_domain = [
    path("settings/share/", sharing.index, name="sharing"),
    path("settings/share/save", sharing.save, name="save-sharing"),
    path("settings/share/renew", sharing.renew, name="renew-sharing"),
]

_under_a_key = [
    path("", public.page, name="site-chat"),
    path("frame", public.frame, name="site-frame"),
    path("widget.js", public.widget, name="site-widget"),
    path("say", public.say, name="site-say"),
    path("turns/<str:signed>/rate", public.rate, name="site-rate"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("chat/<slug:key>/", include(_under_a_key)),
]
