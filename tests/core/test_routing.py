"""A control's arguments come back from its id as they went in, or it is never made."""

import pytest

from bot.game.core.routing import Handle, Outdated, Route, require_new, route


@route("example")
def example(who: Handle | None, count: int, flag: bool, first: str, last: str = "usual") -> None:
    """Every kind of argument."""


@pytest.mark.parametrize(
    "args", [("<id7>", -3, True, "Rope", "Map: north"), (None, 0, False, "", "a:b:c")]
)
def test_arguments_come_back_as_they_went_in(args):
    assert example.read(example.key(*args)) == list(args)


def test_an_id_from_before_a_parameter_was_added_gets_its_default():
    assert example.read("7:1:0:Rope")[-1] == "usual"


def test_an_id_that_cannot_be_read_is_refused():
    with pytest.raises(Outdated):
        example.read("7:many:0:Rope")


@pytest.mark.parametrize(("first", "cause"), [("Map: north", "colon"), ("w" * 90, "too long")])
def test_a_button_that_would_not_work_is_never_made(first, cause):
    with pytest.raises(ValueError, match=cause):
        example.to(None, 1, True, first)


def test_a_handler_must_take_its_routes_parameters():
    async def handler(table: object, who: str) -> None: ...

    with pytest.raises(TypeError, match="does not take"):
        require_new(Route("example", handler), example, ())
    with pytest.raises(ValueError, match="two handlers"):
        require_new(Route("example", handler), "example", ["example"])
