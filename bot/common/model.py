"""The base of all stored state, and the field types that it shares."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.common.errors import Refusal

MAX_COUNT = 1_000_000_000
MAX_NAME = 50

Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """A changed copy. Unlike `model_copy`, it is validated."""
        try:
            return self.model_validate(self.__dict__ | changes)
        except ValidationError as error:
            problem = error.errors()[0]
            if problem["type"] != "less_than_equal":
                raise
            what = str(problem["loc"][-1]).replace("_", " ").capitalize()
            raise Refusal(f"{what} cannot go above {problem['ctx']['le']:,}.") from error


class Aliased(Frozen):
    """A stored key never changes, so a field that has been renamed keeps it as its alias."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)


class Outline(Frozen):
    """A few of a stored model's fields."""

    model_config = ConfigDict(extra="ignore")
