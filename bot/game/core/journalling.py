"""Journalling a change and reporting it, in one step."""

from collections.abc import Sequence
from typing import Any, Unpack

from bot.common.display import Tone, listed
from bot.game.core import routes
from bot.game.core.caller import NOBODY
from bot.game.core.documents.campaign import Bookkeeping, ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.documents.notices import Notice
from bot.game.core.documents.scenes import Whisper
from bot.game.core.entry_facts import Details
from bot.game.core.entry_kinds import BOOKKEEPING
from bot.game.core.report import Line, Pings, Report
from bot.game.core.table import Table


def sentences(*parts: str) -> str:
    """Parts run together as one line of the journal."""
    said = [part for part in parts if part]
    return " ".join(part if part[-1] in ".!?…:”" else f"{part}." for part in said)


def heading_for(table: Table, character: Character | None, **fields: Any) -> Report:
    """A report that names a character and, if someone else acted for them, that person too."""
    if character is None:
        return Report(**fields)
    by = table.caller.name if table.caller.user not in (character.owner, NOBODY) else ""
    return Report(who=character.name, portrait=character.portrait, by=by, **fields)


def record_and_report(
    table: Table,
    kind: str,
    title: str,
    *lines: str,
    about: Sequence[Character] = (),
    tone: Tone = Tone.PLAIN,
    notes: Sequence[Line] = (),
    gauges: bool = False,
    secret: bool | None = None,
    named: bool = True,
    **record: Unpack[Details],
) -> Report:
    """Journal what was saved. `notes` go on the card only.

    What concerns NPCs alone is the GMs' secret unless `secret` says otherwise. A lone character
    heads the card and the entry unless `named` is false.
    """
    if secret is None:
        secret = bool(about) and all(character.npc for character in about)
    subject = about[0] if named and len(about) == 1 else None
    text = (f"{subject.name}: " if subject else "") + sentences(title, *lines)
    number = table.record(
        kind, "" if secret else text, secret=text if secret else None, about=about, **record
    )
    return heading_for(
        table,
        subject,
        title=title,
        lines=[line for line in (*lines, *notes) if line],
        tone=tone,
        number=number,
        gauges=subject.sheet.gauges() if subject and gauges and (secret or not subject.npc) else (),
        private=secret,
        bookkeeping=kind in BOOKKEEPING,
    )


def owners(*characters: Character) -> Pings:
    return Pings(users=tuple(dict.fromkeys(c.owner for c in characters if c.owner)))


def never_here(table: Table, characters: Sequence[Character]) -> list[Character]:
    """Those whose players have not played in the caller's channel, if it is a closed one.

    Discord does not list a server's members for the bot, so it cannot tell who may view a channel.
    """
    here = table.find(ChannelInfo, table.caller.channel)
    if here is None or here.was_open:
        return []
    # Whoever has played in a channel, or in any of its threads, sees its public threads too.
    alike = (
        [here] if here.private else [p for p in table.all(ChannelInfo) if p.parent == here.parent]
    )
    inside = {user for place in alike for user in place.members}
    return [c for c in characters if c.owner and c.owner not in inside]


def may_not_see(table: Table, characters: Sequence[Character], advice: str) -> str:
    """A warning that names those who were `never_here`, if any."""
    here = table.find(ChannelInfo, table.caller.channel)
    if here is None or not (names := [c.name for c in never_here(table, characters)]):
        return ""
    who = f"{names[0]}'s player has" if len(names) == 1 else f"The players of {listed(names)} have"
    where = "private thread" if here.private else "closed channel"
    return f"{who} not played in this {where}, so I cannot tell whether they see it. {advice}"


def outlet_for(table: Table, home: int) -> int | None:
    """The channel for news of something that began in `home`.

    It is `home` unless the campaign has left it.
    """
    books = table.one(Bookkeeping)
    choices = (home, books.arrival.channel if books.arrival else None, books.refuge)
    return next((each for each in choices if each and table.is_played_in(each)), None)


def queue_notice(
    table: Table,
    channel: int,
    report: Report,
    entries: Sequence[int] = (),
    reply_to: int | None = None,
    place: int | None = None,
) -> None:
    """Queue a message for a channel. It is sent after the commit, even across a restart.

    With an id that was taken earlier as its `place`, it goes before those queued since.
    """
    outlet = outlet_for(table, channel) or table.caller.channel
    if report.opens_live_card:
        table.shown_apart.update(entries)
    if outlet != channel:
        report, entries = report if table.was_open(channel) else _without_details(report), ()
    queue_as_it_is(table, outlet, limit_pings(table, outlet, report), entries, reply_to, place)


def queue_as_it_is(
    table: Table,
    channel: int,
    report: Report,
    entries: Sequence[int] = (),
    reply_to: int | None = None,
    place: int | None = None,
) -> None:
    """Even in a channel where the campaign is not played."""
    table.save_without_undo(
        Notice(
            id=place or table.new_id(),
            channel=channel,
            report=report,
            entries=tuple(entries),
            send_at=table.now,
            reply_to=reply_to,
        )
    )


def sent_apart(table: Table, report: Report) -> Report:
    """The channel gets it as a message of its own, and the caller a receipt."""
    if public := report.for_the_channel:
        entries = [each.number for each in table.recorded if each.number not in table.shown_apart]
        queue_notice(table, table.caller.channel, public.sparing(table.caller.user), entries)
        table.shown_apart.update(entries)
    return report.as_private()


def _without_details(report: Report) -> Report:
    title = f"News of #{report.number}" if report.number else "News from a closed channel"
    return Report(
        title=f"#{report.number} is waiting for you"
        if report.must_be_answered and report.number
        else title,
        lines=["It began in a closed channel, so only those concerned can read it."],
        offers=[routes.WAITING],
        pings=report.pings,
        bookkeeping=report.bookkeeping,
    )


def limit_pings(table: Table, channel: int, report: Report) -> Report:
    """A mention adds someone to a private thread, so mere news pings only those who are in it."""
    if report.public_copy:
        return report.replace(public_copy=limit_pings(table, channel, report.public_copy))
    may_bring_in = report.must_be_answered and not table.find(Whisper, channel)
    if may_bring_in or not report.pings.users:
        return report
    place = table.find(ChannelInfo, channel)
    if place is None or not place.private:
        return report
    inside = [u for u in report.pings.users if u in place.members or table.has_gm_rights(u)]
    return report.replace(pings=report.pings.replace(users=inside))


def record_with_secrets(
    table: Table,
    kind: str,
    title: str,
    lines: Sequence[str],
    secrets: Sequence[str],
    tone: Tone = Tone.PLAIN,
    about: Sequence[Character] = (),
    **record: Unpack[Details],
) -> Report:
    """For a GM's deed. The secrets follow the card, in a message for that GM alone."""
    text = sentences(title, *lines)
    number = table.record(kind, text, secret=sentences(text, *secrets), about=about, **record)
    return Report(
        title=title,
        lines=[line for line in lines if line],
        tone=tone,
        number=number,
        warning="\n".join(f"🔒 {line}" for line in secrets if line),
    )
