"""What /recap says of the present: where things stand, the latest posts and what to do now."""

import re

import pytest

from bot.common.durations import DAY
from bot.game.core.entry_kinds import EntryKind
from bot.ui.incoming.rate_limit import RateLimiter
from tests.harness.books import in_order, write_entry
from tests.harness.threads import newest_thread

FILLER = "The dockmaster looks you over, and names a price that makes the captain wince. "
ASKED = (
    "The bells of Saint Orrin ring. Prior Anselm bars the dock: the warrant has outrun you."
    " He will give sanctuary if one of you stays behind. Who stays?"
)


@pytest.fixture(autouse=True)
def _no_rate_limit(monkeypatch):
    monkeypatch.setattr(RateLimiter, "allows", lambda *_: True)


def last_line(seen):
    return next(line for line in seen.markdown.splitlines() if line.startswith("➡️"))


async def seat_kit(game):
    await game.cy("/character create name:Kit skills:science 2")
    await game.gm("/campaign seat", player=game.cy.member)


async def test_a_late_joiner_learns_how_things_stand_and_what_to_do(game):
    await game.gm("/campaign create name:Farhaul starter:true")
    for player, name in ((game.ana, "Nadia"), (game.bo, "Tomas")):
        await player("/play")
        await player.press(name)
    await game.follow()
    await game.gm("/chapter start title:The long way out")
    await game.gm("/travel to:Tollgate")
    await game.gm.press("Arrive")
    await game.gm("/clock tick name:Fuel amount:-4")
    await game.gm("/clock add name:Hush size:4 gm_only:True")
    for _ in range(4):
        await game.gm.post(FILLER)
    await game.gm.post(ASKED)
    await game.ana.post("Not the pilot.")
    await game.pass_time(DAY)
    assert "`/play`" in last_line(await game.cy("/recap"))
    await seat_kit(game)
    seen = await game.cy("/recap")
    assert in_order(
        seen.text,
        *("sent to fetch help.\n", "a meter on it.", "Tomas Reed and Kit · 💰 60 Credits"),
        *("Fuel 0/10, empty", "full in 37 days", ASKED, "Not the pilot.", "[Whole premise]"),
    )
    assert f"write a post in <#{game.cy.channel.id}> as Kit." in last_line(seen)
    assert len(seen.text) < 1300
    assert "Hush" not in seen.text + (await game.gm("/recap")).text
    assert "➡️" not in (await game.cy.press("Share", on=seen)).public


async def test_a_long_post_keeps_its_end_and_its_latest_answers(followed):
    await followed.gm.post(f"At dawn. {FILLER * 9} ||Jun did it.|| Who pays?")
    for number in range(5):
        await followed.bo.post(f"Offer {number}.")
    latest = (await followed.ana("/recap")).text.partition("The latest")[2]
    assert in_order(
        latest, "…The dockmaster", "(spoiler) Who pays?", "Earlier", "Offer 2", "Offer 4"
    )
    assert not any(part in latest for part in ("At dawn", "Offer 1"))


async def test_the_last_line_follows_the_move(followed):
    await followed.gm.post("Who goes?")
    assert "It is your move" in last_line(await followed.ana("/recap"))
    await followed.ana.post("I do.")
    await followed.bo.post("And I.")
    seen = await followed.ana("/recap")
    assert in_order(seen.text, "Who goes?", "I do.", "And I.", "It is the GM's move")
    await followed.gm("/request science")
    assert "Answer what you owe" in last_line(await followed.ana("/recap"))
    await followed.bo("/story pause")
    assert "paused" in last_line(await followed.ana("/recap"))


async def test_where_posts_are_not_followed_it_names_the_command(party):
    assert "`/say` to post as Mara" in last_line(await party.ana("/recap"))


async def test_each_part_of_a_split_party_gets_its_own_scene(followed):
    await followed.gm.post("The inn is loud.")
    await followed.gm("/scene text:The cellar who:Mara thread:private")
    cellar = newest_thread(followed)
    await followed.gm.at(cellar).post("Something drips.")
    below = await followed.ana("/recap")
    assert "Something drips." in below.text.partition("The latest")[2]
    assert f"<#{cellar.id}>" in last_line(below)
    assert "drips" not in (await followed.ana.press("Share")).public
    above = await followed.bo("/recap")
    assert "The inn is loud." in above.text.partition("The latest")[2]
    assert "drips" not in above


async def test_the_present_is_on_the_first_page_however_much_is_above_it(followed):
    marks = "#>" * 900  # each is escaped, and so takes twice the room
    await followed.gm("/story agreement", premise=f"a{marks}")
    await followed.gm("/story summary", text="a" + "\\~ " * 300)
    for number in range(4):
        await followed.gm("/chapter start", title=f"{number}" + "[]" * 40)
        await followed.gm.post("a" + "[|" * 400)
        await followed.gm("/chapter end")
    await followed.gm.post("[|" * 400 + " Who stays?")
    for _ in range(3):
        await followed.bo.post("a" + "[|" * 200)
    seen = await followed.cy("/recap")
    assert in_order(seen.text, "What it is about", "Who stays?", "➡️")
    assert "Page 1" not in seen


async def test_only_brackets_that_rolled_show_a_die(followed):
    await followed.gm("/character create name:Rat skills:fighting 2 npc:true")
    await followed.bo.post("I listen [[1d4]], and wait.")
    await followed.gm.post("Rats! [[fight Rat x2]] Many.")
    await followed.gm.post("[[fight ends]]")
    for line in ("/recap", "/log kind:post"):
        seen = await followed.ana(line)
        assert "I listen 🎲, and wait" in seen
        assert "Rats! Many" in seen
        assert "Narrator: 🎲" not in seen


async def test_one_who_is_seated_again_has_not_left(followed):
    await followed.gm("/campaign remove", player=followed.bo.member)
    await followed.gm("/campaign remove", player=followed.ana.member)
    await followed.gm("/campaign seat", player=followed.bo.member)
    seen = await followed.cy("/recap")
    assert in_order(seen.text, "Mara and Jun joined", "Mara left")
    assert seen.text.count("joined") == seen.text.count("left") == 1


async def test_milestones_are_in_order_and_an_arrival_ends_the_setting_out(followed):
    await write_entry(followed.gm, EntryKind.TRAVEL, "The party sets out for Pass.")
    await followed.gm("/scene text:The engine who:Mara thread:public")
    await write_entry(followed.gm, EntryKind.TRAVEL, "Jun reaches Pass.")
    await followed.gm("/scene close:True text:It runs.")
    seen = await followed.cy("/recap")
    story = seen.text.partition("What has happened")[2].partition("\n\n")[0]
    numbers = [int(each) for each in re.findall(r"#(\d+) ", story)]
    assert numbers == sorted(numbers)
    assert in_order(story, "Jun travelled to Pass", "Mara is back")
    assert "Set out" not in seen
