"""What the calls' bodies and answers have in common."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from engine import limits
from intents.models import Row

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_CHARACTERS)]
Names = Annotated[list[Name], Field(max_length=200)]
Prose = Annotated[str, Field(max_length=limits.REPLY_CHARACTERS)]


def unsent(description: str | None = None) -> Any:
    """The default of a field that, left out, stays as it is."""
    return Field(default_factory=lambda: None, description=description)


class Out(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class RowOut(Out):
    id: int
    revision: int = Field(validation_alias="version", description="Grows with every change to this row.")


class Edit(BaseModel):
    """A misspelt field is refused rather than dropped."""

    model_config = ConfigDict(extra="forbid", strict=True)

    def sent(self, *but: str) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True, exclude={"revision", *but})


class Patch(Edit):
    revision: int = unsent("The one that you read. If the row has changed since, the answer is 409.")

    def expect(self, row: Row) -> None:
        """The history refuses to save a row whose version is not the stored one."""
        if "revision" in self.model_fields_set:
            row.version = self.revision
