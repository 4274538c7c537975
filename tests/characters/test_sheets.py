"""Look-ups: sharing, paging, and text that must stay text."""

import re

from bot.demo.simulation import texts_of
from bot.game.bad_apple import experience
from bot.game.characters import creation
from bot.game.core.caller import Caller

MARKUP = "**a** ||b|| `c` [d](e) @everyone"


async def all_pages(player, line):
    pages = [await player(line)]
    while turn := re.search(r"\[([^\]]+ ▶)\]", pages[-1].text):
        pages.append(await player.press(turn[1], on=pages[-1]))
    return pages


async def quickly(game, player, use_case, *args):
    """Skips Discord, to set up a long history."""
    caller = Caller(guild=game.guild.id, user=player.id, manage_server=player is game.gm)
    await game.bot.services.referee.play(caller, lambda table: use_case(table, *args))


async def test_a_sheet_is_private_until_shared(party):
    sheet = await party.ana("/sheet")
    assert not sheet.public
    assert "\n▰▰▰▰▰▰ Health 20/20" in sheet
    shared = await party.ana.press("Share")
    assert "Science 8" in shared.public
    assert "Shared by ana" in shared.public
    assert "builder" not in shared.public


async def test_sixty_characters_are_paged(game):
    names = [f"Colonist {number:02}" for number in range(60)]
    for name in names:
        await quickly(game, game.ana, creation.create, name, "science 5")
    for line in ("/party", "/character list"):
        pages = await all_pages(game.bo, line)
        assert len(pages) > 1
        assert [n for page in pages for n in re.findall(r"Colonist \d+", page.text)] == names
    assert len(await game.ana.suggestions("/sheet character:")) == 25
    assert await game.ana.suggestions("/sheet character:59") == ["Colonist 59"]

    award = await game.gm("/award who:party skill:science xp:1 kind:study")
    assert "+1 Science XP" in award
    assert all(game.sheet(name)["xp"]["Science"] == 1 for name in names)


async def test_a_backstory_of_4000_characters_is_paged_whole(party):
    words = [f"*{number:04}*_" for number in range(500)]
    story = " ".join(words) + "."
    assert len(story) == 4000
    await party.ana.submit(await party.ana("/character edit"), backstory=story)
    pages = await all_pages(party.ana, "/sheet")
    assert [word for page in pages for word in re.findall(r"\*\d+\*_", page.text)] == words
    assert f"Page {len(pages) - 1} of" in await party.ana.press("Previous page")


async def test_two_hundred_awards_are_paged(party):
    for number in range(200):
        await quickly(party, party.gm, experience.award, "Mara", "sci", 1, "study", f"r{number}")
    newest_first = [f"r{number}" for number in reversed(range(200))]
    for line in ("/xp", "/log kind:study"):
        pages = await all_pages(party.ana, line)
        while "[Earlier]" in pages[-1]:
            pages.append(await party.ana.press("Earlier"))
            while "Next page" in pages[-1]:
                pages.append(await party.ana.press("Next page"))
        assert [r for page in pages for r in re.findall(r"“(r\d+)”", page.text)] == newest_first


async def test_markup_and_mentions_stay_text_on_every_card(game):
    role = f"<@&{game.managers.id}>"
    text = f"{MARKUP} {role}"
    await game.ana("/character create skills:science 8", name=MARKUP)
    await game.ana("/character edit", backstory=text)
    await game.ana("/character trait skill:science bonus:1", name=MARKUP)
    cards = [
        await game.ana("/check science diff:20", reason=text, trait=MARKUP),
        await game.ana("/trial", reason=text),
        await game.gm.press("2"),
        await game.ana("/study skill:science", insight=text),
        await game.ana("/roll", dice=f"2d6 # {text}"),
        await game.gm("/award skill:science xp:1 kind:study", who=MARKUP, reason=text),
        await game.ana("/adjust stat:health amount:-1", reason=text),
        await game.ana("/undo"),
        await game.ana("/odds skill:science diff:20", trait=MARKUP),
        await game.ana("/check", skill=MARKUP),
        *[await game.ana(line) for line in ("/sheet", "/party", "/xp", "/log", "/time show")],
    ]
    for card in cards:
        embeds = [embed for message in card.messages for embed in message.embeds]
        texts = [text for message in card.messages for text in texts_of(message)]
        drawn = "\n".join([*texts, *(f"{embed.title}\n{embed.description}" for embed in embeds)])
        assert r"\*\*a\*\* \|\|b\|\| \`c\` \[d\](e) @everyone" in drawn, card
        assert "||b||" not in drawn
        assert drawn.count(role) == drawn.count(f"\\{role}")
        assert card.pinged <= {"ana", "gm"}
