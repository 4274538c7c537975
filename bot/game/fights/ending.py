"""The end of a fight: copies leave, and what is left goes to the party."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from bot.common.display import Tone, counted, listed
from bot.common.model import MAX_COUNT
from bot.game.characters import copies
from bot.game.core import roster
from bot.game.core import routes as core_routes
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import TrialMark
from bot.game.core.documents.items import MAX_ITEMS
from bot.game.core.entry_facts import Circumstance, Facts, about_tag
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Button, Report, TooLate
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.fights import attacks, lineup, pending_attacks, results
from bot.game.fights.documents import Fight, PendingAttack, Spoil
from bot.game.items.holders import Holder, Lot
from bot.game.rolls import routes
from bot.game.waits import waiting
from bot.rules.conditions import after_fight
from bot.rules.rolls import decided_by_dice
from db.journal import Query

_MAX_TRIALS = 10
_CHECKS_SEARCHED = 200


async def end(table: Table, number: int | None = None) -> Report:
    fight = await lineup.for_gm(table, number, "end a fight")
    home = await lineup.home_of(table, fight)
    return lineup.sent_home(table, home, await finish(table, fight, channel=home))


async def finish(
    table: Table, fight: Fight, news: Sequence[str] = (), **record: Unpack[Circumstance]
) -> Report:
    everyone = lineup.characters(lineup.of(table, fight))
    sides = {each.fighter.is_foe for each in lineup.standing(table, fight)}
    title = "The fight is over"
    if len(sides) == 1:
        title = "The foes win" if True in sides else "The party wins"
    fallen = [each for each in everyone if lineup.is_down(table, each) and not each.benched]
    players_stand = any(not c.npc for _, c in lineup.standing(table, fight))
    fight = await dismiss(table, fight, everyone)
    if False not in sides and not players_stand:  # nobody is left to take them
        fight = fight.replace(spoils=())
    table.touch(lineup.arena_ref(await lineup.home_of(table, fight)))
    table.save(fight.called_again(table.next_number).replace(ended_by=table.next_number))
    report = record_and_report(
        table,
        EntryKind.FIGHT,
        title,
        *news,
        f"After {counted(fight.round, 'round')}",
        f"Down: {roster.names(fallen)}" if fallen else "",
        about=everyone,
        named=False,
        secret=False,
        **record,
    )
    pings, call = results.call_for(attacks.owed_on(table, fight.called_by))
    return report.replace(opens_live_card=True, pings=pings, call=call)


async def dismiss(table: Table, fight: Fight, leaving: Sequence[Character]) -> Fight:
    """Take them out of the fight. A copy leaves the campaign too, unless it has been renamed."""
    ids, spoils = {each.id for each in leaving}, list(fight.spoils)
    for strike in table.all(PendingAttack):
        if strike.declared and not ids.isdisjoint((strike.attacker, strike.target)):
            pending_attacks.call_off(table, strike)
    for character in leaving:
        table.delete(lineup.place_of(table, character)[1])
        sheet = character.sheet.in_new_round()
        sheet = sheet.replace(conditions=after_fight(sheet.conditions))
        if sheet != character.sheet:
            table.save(character.replace(sheet=sheet))
    made = set(zip(fight.copies, fight.copy_names, strict=True))
    extras = [table.character(c.id) for c in leaving if c.npc and (c.id, c.name) in made]
    for body in (Holder(table, each) for each in extras if lineup.is_down(table, each)):
        for name, count in body.things.items():
            spoils = _with(spoils, body.take(name, count))
    await copies.withdraw(table, [table.character(each.id) for each in extras])
    return fight.replace(spoils=spoils[:MAX_ITEMS])


def _with(spoils: list[Spoil], lot: Lot) -> list[Spoil]:
    found = Spoil(name=lot.name, count=0, arms=lot.arms, text=lot.text)
    same = next((each for each in spoils if each.replace(count=0, unapproved=0) == found), found)
    count = min(same.count + lot.count, MAX_COUNT)
    more = same.replace(count=count, unapproved=min(same.unapproved + lot.unapproved, count))
    return [more if each is same else each for each in spoils] if same.count else [*spoils, more]


def lots_of(fight: Fight) -> list[Lot]:
    return [Lot(s.name, s.count, s.unapproved, s.arms, s.text) for s in fight.spoils]


@button("fight-spoils")
async def take_spoils(table: Table, number: int) -> Report:
    fight = await table.fetch(Fight, number)
    if not (fight and fight.ended_by and fight.spoils):
        raise TooLate("There is nothing left to take from that fight.")
    if not roster.active(table):
        table.require_gm("take the spoils without a character in the party")
    party, home = Holder(table, None), await waiting.home_of(table, fight.ended_by)
    found = [str(replace(lot, name=party.put(lot))) for lot in lots_of(fight)]
    table.save(fight.replace(spoils=()))
    title = "The party takes the spoils"
    report = record_and_report(table, EntryKind.ITEM, title, listed(found), channel=home)
    offers = [core_routes.look.to("items").button("Items")]
    return lineup.sent_home(table, home, report.replace(tone=Tone.FAIR, offers=offers))


async def trials(table: Table, fight: Fight, characters: Sequence[Character]) -> list[Button]:
    """For each player and skill, the roll of this fight that had the longest odds."""
    offers = []
    for character in characters if table.ruleset.has_trials else ():
        query = Query(
            limit=_CHECKS_SEARCHED,
            after=fight.number,
            before=fight.called_by,
            tag=about_tag(character.id),
            kind=EntryKind.CHECK,
            standing=True,
            sight=table.reader.sight,
        )
        hardest: dict[str, tuple[int, int]] = {}
        for entry in await table.journal.find(query):
            facts = Facts.of(entry)
            side, skills = facts.about.index(character.id), (facts.skill or "").split("/")
            if decided_by_dice(facts.chance) and not facts.veiled and side < len(skills):
                odds = (36 - (facts.chance or 0) if side else facts.chance or 0, entry.number)
                hardest[skills[side]] = min(hardest.get(skills[side], odds), odds)
        for skill, (_, check) in hardest.items():
            if not await table.fetch(TrialMark, f"{check}.{character.id}"):
                label = f"{character.name}: claim {skill} XP"
                offers.append(routes.trial.to(check, character.id).button(label))
    return offers[:_MAX_TRIALS]
