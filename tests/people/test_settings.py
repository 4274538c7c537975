import pytest

from bot.common.durations import DAY
from bot.game.core import preferences
from bot.game.core.preferences import Preferences, QuietHours
from cogs.people import messenger
from db.folder import guild_path
from tests.harness import stored
from tests.harness.game import text_of
from tests.people.scene import in_dm


async def chosen(game):
    return await preferences.of(game.store, game.ana.id)


async def test_choosing_direct_messages_from_a_server_proves_that_one_arrives(party):
    dm = party.ana.member.user.dm_channel
    await party.ana.use_control("my-games:1")
    seen = await party.ana.press("Remind me by DM")
    assert "Reminders come by direct message" in seen.private
    assert "Your reminders will come here" in dm.history()[-1].embeds[0].description
    assert await chosen(party) == Preferences(dm_channel=dm.id)
    await party.ana.press("Remind me in the server")
    assert await party.store.people.settings(party.ana.id) is None


async def test_closed_direct_messages_are_explained_and_not_chosen(party):
    await party.ana.use_control("my-games:1")
    party.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    assert "could not send you a direct message" in await party.ana.press("Remind me by DM")
    assert await chosen(party) == Preferences()


async def test_quiet_hours_are_set_mended_after_a_refusal_and_cleared(party):
    dm = in_dm(party.ana)
    await dm("/play")
    seen = await dm.submit(await dm.press("Set quiet hours"), hours="11pm-7", zone="EST")
    assert "does not say where" in seen
    assert await chosen(party) == Preferences()
    again = await dm.press("Try again")
    assert (again.form["hours"], again.form["zone"]) == ("11pm-7", "EST")
    assert "Quiet from 23:00 to 07:00, New York time" in await dm.submit(again, zone="new york")
    quiet = QuietHours(start=23 * 60, end=7 * 60, timezone="America/New_York")
    assert await chosen(party) == Preferences(quiet=quiet)
    await dm.submit(await dm.press("Set quiet hours"))  # as it is shown
    assert await chosen(party) == Preferences(quiet=quiet)
    await dm.submit(await dm.press("Set quiet hours"), hours="")
    assert await chosen(party) == Preferences()


def absences(two_servers):
    game = two_servers.game
    files = game.file, guild_path(game.folder, two_servers.ana.channel.guild.id)
    return [stored.documents(file).get(f"absence/{game.ana.id}") for file in files]


async def go_away(dm, until):
    await dm("/play")
    return await dm.submit(await dm.press("Go away from all games"), until=until)


async def test_going_away_from_every_game_and_coming_back(two_servers):
    game, dm = two_servers.game, two_servers.dm
    await game.gm("/request skill:science diff:20 deadline:20 days")
    assert "could not read “a while”" in await go_away(dm, "a while")
    assert absences(two_servers) == [None, None]
    seen = await go_away(dm, "5 days")
    assert [round((each["until"] - game.now()) / DAY) for each in absences(two_servers)] == [5, 5]
    assert "Waiting for you" not in seen
    assert "The games that you run go on" in seen
    assert "Mara is away" in seen.public
    assert "Kit is away" in seen.public
    assert not seen.pinged
    assert "Roll Science" in await dm.press("I am back")
    assert absences(two_servers) == [None, None]
    assert "[I am back]" not in await dm("/play")


@pytest.mark.parametrize("everywhere", [True, False])
async def test_news_of_an_absence_stays_out_of_the_story(followed, everywhere):
    await (go_away(in_dm(followed.ana), "") if everywhere else followed.ana("/orders away:yes"))
    (side,) = followed.channel.threads
    assert "away" in text_of(side.history()).lower()
    assert "away" not in text_of(m for m in followed.channel.history() if not m.flags.ephemeral)


async def test_going_away_is_undone_in_one_game_like_any_entry(two_servers):
    await go_away(two_servers.dm, "")
    await two_servers.game.ana("/undo")
    assert [bool(each) for each in absences(two_servers)] == [False, True]


async def test_going_away_ends_a_wait_that_is_only_for_me(party):
    await party.bo("/oppose skill:fighting against:Mara effort:3")
    assert "Mara" in await party.gm("/waiting")
    await go_away(in_dm(party.ana), "")
    assert "Nobody" in await party.gm("/waiting")


async def test_another_process_takes_the_word_for_its_own_servers(two_servers, monkeypatch):
    game, dm = two_servers.game, two_servers.dm
    with monkeypatch.context() as patch:
        patch.setattr(messenger, "runs_guild", lambda _, guild: guild == game.guild.id)
        await go_away(dm, "2 days")
        await go_away(dm, "")
        assert [bool(each) for each in absences(two_servers)] == [True, False]
        assert (await dm("/play")).text.count("Away until you are back") == 2
    await game.restart()
    await game.wait(15)
    assert [each["until"] for each in absences(two_servers)] == [None, None]
    assert await game.store.people.word_waiting() == []


async def test_word_that_is_taken_twice_is_journalled_once(party):
    for _ in range(2):
        await party.store.people.leave_word(party.ana.id, [party.guild.id], True, None)
        await party.wait(15)
    assert [entry["text"] for entry in party.journal()[2:]] == ["Mara is away."]


def holds_id(path, user):
    return user.to_bytes(8) in path.read_bytes() or b"Europe/Oslo" in path.read_bytes()


async def test_forget_me_erases_my_settings_and_my_place_in_the_index(party):
    quiet = QuietHours(start=0, end=60, timezone="Europe/Oslo")
    await preferences.change(party.store, party.ana.id, quiet=quiet)
    await preferences.change(party.store, party.bo.id, dm_channel=5)
    await go_away(in_dm(party.ana), "")
    files = party.folder / "people.db", party.folder / "agenda.db"
    assert all(holds_id(file, party.ana.id) for file in files)
    assert "quiet hours go, for every server" in await party.ana("/forget-me")
    await party.ana.press("Erase it all")
    assert not any(holds_id(file, party.ana.id) for file in files)
    assert str(party.ana.id) not in str(stored.everything(party.file))
    assert await preferences.of(party.store, party.bo.id) == Preferences(dm_channel=5)
    assert await party.store.guilds_of(party.bo.id) == [party.guild.id]


@pytest.mark.parametrize("where", [in_dm, lambda player: player], ids=["dm", "server"])
async def test_someone_with_only_settings_can_erase_them(party, where):
    cy = where(party.cy)
    await preferences.change(party.store, cy.id, dm_channel=5)
    await cy("/forget-me")
    assert "Your settings are erased" in await cy.press("Erase my settings")
    assert await party.store.people.settings(cy.id) is None
    assert "Erase my settings" not in await cy("/forget-me")


@pytest.mark.logs_errors
async def test_a_damaged_file_of_people_stops_neither_the_list_nor_an_erasure(party):
    party.store.people.path.write_bytes(b"rubbish" * 1000)
    dm = in_dm(party.ana)
    assert "You play Mara" in await dm("/play")
    assert "could not read or save your settings" in await dm.press("Remind me by DM")
    await party.ana("/forget-me")
    seen = await party.ana.press("Erase it all")
    assert "You are forgotten here" in seen
    assert "could not be erased" in seen


async def test_forget_me_takes_my_characters_name_out_of_a_reminder_that_is_held(party):
    minute = int(party.now()) // 60
    quiet = QuietHours(start=minute % 1440, end=(minute + 23 * 60) % 1440, timezone="UTC")
    await preferences.change(party.store, party.bo.id, quiet=quiet)
    await party.gm("/campaign settings deadline:8 days")
    await party.ana("/oppose skill:athletics against:Jun effort:3")
    await party.wait(6 * DAY + 120)
    assert "Mara" in str(stored.documents(party.file)[f"reminder/{party.bo.id}"])
    await party.ana("/forget-me")
    await party.ana.press("Erase it all")
    assert "Mara" not in str(stored.documents(party.file))


@pytest.mark.parametrize(
    ("answers", "meant"),
    [
        ({"region": ["America/Los_Angeles"], "zone": "Boston"}, "Los Angeles time"),
        ({"zone": "pacific time"}, "Los Angeles time"),
        ({"zone": "London, UK"}, "London time"),
        ({"zone": "India"}, "Kolkata time"),
        ({"zone": "Boston"}, "No time zone is named after “Boston”. Pick"),
        ({"zone": "Georgia"}, "No time zone is named after"),
        ({"zone": "London, Ontario"}, "No time zone is named after"),
        ({}, "Pick your time zone"),
    ],
)
async def test_a_time_zone_is_picked_or_named_in_full(party, answers, meant):
    dm = in_dm(party.ana)
    await dm("/play")
    assert meant in await dm.submit(await dm.press("Set quiet hours"), hours="10pm-7", **answers)
