"""The card for anything that happened."""

from dataclasses import replace

from bot.common.display import UNDER_A_SPOILER, Tone
from bot.game.core.report import Report
from bot.ui import markdown as md
from bot.ui.card import Card, in_rows


def report_card(report: Report) -> Card:
    if report.spoiler:
        return _covered(report)
    footer = [report.number and f"#{report.number}", report.by and f"by {report.by}"]
    card = Card(
        title=md.esc(report.title),
        body="\n".join(_lines(report)),
        tone=report.tone,
        author=report.who,
        icon=report.portrait,
        footer=" · ".join(str(part) for part in footer if part),
        rows=in_rows(report.offers),
        pings=report.pings,
        call=md.esc(report.call or ": ".join(filter(None, (report.who, report.title)))),
        private=report.private,
    )
    return with_handout(card, report.picture)


def _lines(report: Report) -> list[str]:
    """The channel gets the pools as figures, beside any sum. A private card has room for bars."""
    pools = [] if report.private else [each.figures for each in report.gauges]
    working = md.small(" · ".join(filter(None, (report.arithmetic, *pools))))
    lines = [working if line == report.arithmetic else md.line(line) for line in report.lines]
    if report.private:
        lines += map(md.gauge, report.gauges)
    elif report.arithmetic not in report.lines and pools:
        lines.append(md.small(" · ".join(pools)))
    return [*lines, *map(md.small, report.hints)]


def in_one_line(report: Report) -> Card:
    """For bookkeeping that has nowhere to go but the story's channel."""
    text = ": ".join(filter(None, (report.who, report.title)))
    return Card(body=md.small(f"{text} · #{report.number}" if report.number else text))


def _covered(report: Report) -> Card:
    """Its colour and its notification would tell the result too."""
    bare = report_card(report.replace(spoiler=False))
    card = report_card(report.replace(spoiler=False, title=UNDER_A_SPOILER, tone=Tone.PLAIN))
    return replace(card, body=md.spoiler(f"**{bare.title}**\n{bare.body}".strip()))


def with_handout(card: Card, webp: bytes) -> Card:
    if not webp:
        return card
    return replace(card, picture=lambda: webp, picture_name="handout.webp", wide_picture=True)
