import pytest

from intents import access
from intents.errors import Refused
from intents.models import Role
from intents.services import domains


def test_whoever_creates_a_domain_owns_it(cast):
    domains.create(name=" Café orders ", language="pt-BR", by=cast.stranger)

    domain = access.get_domain(cast.stranger, "cafe-orders")
    assert (domain.name, domain.language, domain.role) == ("Café orders", "pt-BR", Role.OWNER)


def test_any_name_gets_a_slug_of_its_own(cast):
    slugs = [domains.create(name=name, by=cast.owner).slug for name in ("Travel", "客服", "客服", "New")]

    assert [slug.split("-")[0] for slug in slugs] == ["travel", "domain", "domain", "new"]
    assert len({"travel", "new", *slugs}) == 6


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", "  "),
        ("name", "x" * 201),
        ("language", "Klingon"),
        ("language", ""),
        ("time_zone", "Mars/Olympus"),
        ("temperature", -1),
        ("intent_threshold", 1.5),
    ],
)
def test_a_bad_setting_is_refused_by_name(cast, field, value):
    with pytest.raises(Refused) as refusal:
        domains.update(cast.domain, by=cast.owner, **{field: value})

    assert refusal.value.field == field
