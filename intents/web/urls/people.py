"""Members, invitations and accounts."""

from django.urls import include, path

from intents.web import account, administering, links, people

_in_a_domain = [
    path("settings/people/", people.index, name="people"),
    path("invite", people.invite, name="invite"),
    path("readmit", people.readmit, name="readmit-member"),
    path("leave", people.leave, name="leave-domain"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("members/<int:pk>/save", people.save, name="save-membership"),
    path("members/<int:pk>/hand-over", people.hand_over, name="hand-over-domain"),
    path("members/<int:pk>/remove", people.remove, name="remove-member"),
    path("members/<int:pk>/reset", people.reset, name="reset-member"),
    path("invitations/<int:pk>/withdraw", people.withdraw, name="withdraw-invitation"),
    path("join/", links.join, name="join"),
    path("reset-password/", links.reset_password, name="reset-password"),
    path("account/", account.show, name="account"),
    path("account/password", account.set_password, name="set-password"),
    path("account/add-token", account.add_token, name="add-token"),
    path("tokens/<int:pk>/revoke", account.revoke_token, name="revoke-token"),
    path("tokens/<int:pk>/restore", account.restore_token, name="restore-token"),
    path("accounts/", administering.index, name="accounts"),
    path("accounts/<int:pk>/reset", administering.reset, name="reset-account"),
    path("accounts/<int:pk>/suspend", administering.suspend, name="suspend-account"),
    path("accounts/<int:pk>/reinstate", administering.reinstate, name="reinstate-account"),
]
