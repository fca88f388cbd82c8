"""A list is a plain array, oldest first. While there is more, the Link header holds the next page's address.

Pages follow the last id rather than an offset, so they stay quick and skip nothing while others edit.
"""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from pydantic import BaseModel, Field

M = TypeVar("M", bound=Model)

MOST = 1_000


class Paging(BaseModel):
    limit: int = Field(MOST, ge=1, le=MOST, description="The most rows on a page.")
    after: int = Field(0, ge=0, description="Where the page starts. Take it from the Link header.")

    def of(self, rows: QuerySet[M], request: HttpRequest, response: HttpResponse) -> list[M]:
        found = list(rows.filter(pk__gt=self.after).order_by("pk")[: self.limit + 1])
        if len(found) > self.limit:
            query = request.GET.copy()
            query["after"] = str(found[self.limit - 1].pk)
            response["Link"] = f'<{request.build_absolute_uri("?" + query.urlencode())}>; rel="next"'
        return found[: self.limit]
