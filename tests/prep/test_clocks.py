import pytest

from bot.common.durations import DAY


async def test_a_clock_is_drawn_in_segments_and_says_when_it_is_full_or_empty(party):
    gm = party.gm
    assert "▰▱▱▱ Alarm 1/4" in (await gm("/clock add name:Alarm size:4 filled:1")).public
    assert "▰▰▱▱" in (await gm("/clock tick name:al")).public
    full = (await gm("/clock tick name:Alarm amount:5")).public
    assert "Alarm is full" in full
    assert "3 segments did not fit" in full
    assert "already full" in await gm.refused("/clock tick name:Alarm")
    assert "Alarm is empty" in (await gm("/clock tick name:Alarm amount:-4")).public
    await gm("/undo")
    assert "Alarm 4/4, full" in await party.ana("/clock list")


async def test_only_a_gm_changes_one_or_sees_a_hidden_one(party):
    assert not (await party.gm("/clock add name:Plot size:4 gm_only:true")).public
    assert not (await party.gm("/clock tick name:Plot")).public
    for line in ("/clock list", "/log", "/recap"):
        assert "Plot" not in await party.ana(line)
    for line in ("/clock tick name:Plot", "/clock delete name:Plot", "/clock add name:A size:2"):
        assert "Only a GM" in await party.ana.refused(line)
    await party.gm("/clock list")
    assert "Plot" not in (await party.gm.press("Share")).public
    await party.gm("/clock list")
    await party.gm.use_control("prep-pick:1:clock:0", "Plot")
    assert "Plot 1/4" in (await party.gm.press("Reveal")).public


async def test_bad_clocks_are_refused(party):
    await party.gm("/clock add name:Alarm size:4")
    for options, reason in [
        ("name:A size:0", "1 to 100"),
        ("name:A size:101", "1 to 100"),
        ("name:A size:4 filled:5", "not 5"),
        ("name:A size:4 days:-1", "days"),
        ("name:alarm size:4", "already"),
    ]:
        assert reason in await party.gm.refused(f"/clock add {options}")


async def test_story_days_fill_a_clock(party):
    await party.gm("/clock add name:Winter size:3 days:4")
    await party.gm("/clock add name:Plot size:2 days:1 gm_only:true")
    first = await party.gm("/time advance days:3")
    assert "Winter" not in first
    assert "Plot 2/2, full" in first.private
    assert "Plot" not in first.public
    assert "Plot" not in await party.ana("/log")
    assert "Winter 1/3" in (await party.gm("/time advance days:2")).public
    assert "full in 7 days" in await party.ana("/clock list")


async def test_real_days_fill_it_too(party):
    await party.gm("/clock add name:Winter size:3 days:1")
    await party.gm("/clock add name:Plot size:2 days:1 gm_only:true")
    await party.gm("/campaign settings real_time:true")
    await party.pass_time(DAY)
    seen = await party.ana("/sheet")
    assert "Winter 1/3" in await party.ana("/clock list")
    assert "Plot" not in seen


async def test_deleting_a_clock_frees_its_routes_and_markets_until_undone(road):
    assert "No route spends it" in await road.gm("/clock delete name:Fodder")
    assert "Hay" not in await road.ana("/market show")
    assert "Fodder" not in await road.ana("/travel")
    await road.gm("/undo")
    assert "5 days, Fodder 4" in await road.ana("/travel")


@pytest.mark.parametrize(
    ("kind", "making", "pressed"),
    [
        ("clock", "size:4", "act:1:clock-delete:Alarm"),
        ("clock", "size:4", "act:1:clock-tick:1:Alarm"),
        ("table", "rows:a; b", "act:1:table-delete:Alarm"),
    ],
)
async def test_an_old_button_reaches_nothing_whose_name_begins_alike(party, kind, making, pressed):
    await party.gm(f"/{kind} add name:Alarm bell {making}")
    refusal = await party.gm.refused(party.gm.use_control(pressed))
    assert f"no {kind} called “Alarm”" in refusal
