"""The card for anything that happened."""

from dataclasses import replace

from bot.common.display import UNDER_A_SPOILER, Tone
from bot.game.core.report import Report
from bot.ui import markdown as md
from bot.ui.card import Card, in_rows


def report_card(report: Report) -> Card:
    if report.spoiler:
        return _covered(report)
    lines = [
        *map(md.line, report.lines),
        *map(md.gauge, report.gauges),
        *(f"*{md.esc(hint)}*" for hint in report.hints),
    ]
    footer = [report.number and f"#{report.number}", report.by and f"by {report.by}"]
    card = Card(
        title=md.esc(report.title),
        body="\n".join(lines),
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


def _covered(report: Report) -> Card:
    """Its colour and its notification would tell the result too."""
    bare = report_card(report.replace(spoiler=False))
    card = report_card(report.replace(spoiler=False, title=UNDER_A_SPOILER, tone=Tone.PLAIN))
    return replace(card, body=md.spoiler(f"**{bare.title}**\n{bare.body}".strip()))


def with_handout(card: Card, webp: bytes) -> Card:
    if not webp:
        return card
    return replace(card, picture=lambda: webp, picture_name="handout.webp", wide_picture=True)
