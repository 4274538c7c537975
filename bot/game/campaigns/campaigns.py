"""Starting campaigns, and choosing where each is played."""

from bot.common.display import Tone, counted
from bot.common.errors import Refusal
from bot.common.text import NO_DETAIL, clean_name, exact, fold, pick
from bot.game.campaigns import routes as campaign_routes
from bot.game.campaigns import starter as campaign_starter
from bot.game.campaigns import table_cards
from bot.game.campaigns.starter import has_starter, lay_out_starter
from bot.game.core import roster, routes
from bot.game.core.caller import Caller
from bot.game.core.documents.campaign import Bookkeeping, Campaign, ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Line, Mark, Report
from bot.game.core.routing import button
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.posts.following import FOLLOW
from bot.game.waits import deadlines, reminding, waiting
from bot.rules.registry import CHOICES, DEFAULT_RULESET, game_from

MAX_CAMPAIGNS = 50
MAX_BINDINGS = 2000


async def by_name(server: Server, query: str) -> Table:
    """Someone else's campaign must be named in full, so that a typo does not list them."""
    tables = {table.campaign.name: table for table in await server.all_tables()}
    theirs = {name: table for name, table in tables.items() if may_run(table)}
    advice = "/campaign info lists yours."
    return exact(query, tables, NO_DETAIL) or pick(
        query, theirs, "campaign", advice, detail=NO_DETAIL
    )


async def chosen(server: Server, query: str | None) -> Table:
    """The campaign named, or else this channel's."""
    return await by_name(server, query) if query else await server.table_here()


async def free_name(server: Server, text: str, keeping: int | None = None) -> str:
    name = clean_name(text)
    for table in await server.all_tables():
        if table.id != keeping and fold(table.campaign.name) == fold(name):
            raise Refusal(f"This server already has a campaign called {name}. Choose another name.")
    return name


def may_run(table: Table) -> bool:
    return table.is_gm or table.caller.manage_server


async def _require_free(server: Server, chain: tuple[int, ...], taker: int | None) -> None:
    """Check that the caller may take this channel from the campaign that is played in it."""
    holder = server.directory.bound_to(chain)
    if holder not in (None, taker) and not may_run(table := await server.table(holder or 0)):
        raise Refusal(
            f"That channel belongs to {table.campaign.name}. Only its GM, or someone with"
            " Manage Server, can give it to another campaign."
        )


def may_found(server: Server, caller: Caller) -> bool:
    by_role = server.directory.founders in caller.roles and caller.may_post
    return caller.manage_channels or caller.manage_server or by_role


async def require_founder(server: Server) -> None:
    caller, has_role = server.caller, server.directory.founders is not None
    if not may_found(server, caller):
        role = ", or the role that /campaign list names" if has_role else ""
        raise Refusal(
            f"Starting a campaign needs the Manage Channels permission in this channel{role}."
        )
    if not (caller.manage_channels or caller.manage_server):
        await _require_unplayed(server)
    require_room(server)
    await _require_free(server, caller.channels, None)


async def _require_unplayed(server: Server) -> None:
    """The role does not let anyone take a channel that the server's default campaign is using."""
    if (default := server.directory.default) is None or server.campaign_here != default:
        return
    table = await server.table(default)
    if roster.party(table) and table.find(ChannelInfo, server.caller.channel) and not table.is_gm:
        raise Refusal(f"{table.campaign.name} is played here. Start yours in another channel.")


async def name_founders(server: Server, role: int | None) -> Report:
    if not server.caller.manage_server:
        raise Refusal("Choosing who may start campaigns needs the Manage Server permission.")
    if role == server.caller.guild:
        raise Refusal("Pick a role other than @everyone.")
    server.update(founders=role)
    who: Line = "Only those with Manage Channels can."
    if role:
        who = Mark(kind="role", value=role), " can, in any channel that no other game is using."
    return Report(title="Who may start a campaign", lines=[who], tone=Tone.GOOD, private=True)


def require_room(server: Server) -> None:
    if len(server.directory.campaigns) >= MAX_CAMPAIGNS:
        raise Refusal(f"A server holds {MAX_CAMPAIGNS} campaigns. Free one with /campaign delete.")


def bind_channel(server: Server, channel: int, campaign: int) -> None:
    if len(server.directory.bindings) >= MAX_BINDINGS:
        raise Refusal(f"A server can bind {MAX_BINDINGS:,} channels. Bind a category instead.")
    server.update(bindings=server.directory.bindings | {channel: campaign})


async def displaced(server: Server) -> list[str]:
    """A warning that names the campaign that would lose this channel to a new one."""
    if server.campaign_here is None:
        return []
    table = await server.table(server.campaign_here)
    kept = f"{table.campaign.name} is kept, but no longer played here."
    return [f"{kept} /campaign bind can give it a channel.", *await _pause_note(table)]


async def _pause_note(table: Table) -> list[str]:
    if not await deadlines.all_waits(table):
        return []
    return [f"The deadlines that {table.campaign.name} had here are paused until then."]


async def found_here(server: Server, reserved: int | None = None) -> Table:
    await require_founder(server)
    table = await server.found(reserved)
    bind_channel(server, server.caller.channel, table.id)
    return table


def require_agreement(ruleset: str | None, rules: str) -> None:
    """A game file may come with the game that it is a variant of, but with no other."""
    game = game_from(rules)
    if ruleset not in (None, game.key):
        raise Refusal(
            f"The file is for {game.title}, and ruleset says {CHOICES[ruleset or ''].title}. Leave"
            " ruleset out. A file's “extends” says which game it changes."
        )


async def create(
    server: Server,
    name: str,
    ruleset: str = DEFAULT_RULESET,
    starter: bool = False,
    rules: str = "",
) -> Report:
    """`rules` is the text of a game file, which takes the place of `ruleset`."""
    await require_founder(server)
    game = game_from(rules) if rules else CHOICES[ruleset]
    name, default = await free_name(server, name), server.directory.default
    former = await displaced(server)
    table = await found_here(server)
    table.save_without_undo(
        Campaign(name=name, ruleset=game.key, rules=game.source, gm_users=(server.caller.user,))
    )
    notes: list[Line] = [
        (
            "Played in ",
            Mark(kind="channel", value=server.caller.channel),
            ", with ",
            f"{server.caller.name} as GM.",
        ),
        "Players: press Play to make a character. /play opens the same panel at any time.",
        *former,
    ]
    report = record_and_report(
        table,
        EntryKind.CAMPAIGN,
        f"{name} begins",
        f"A game of {game.title}",
        notes=notes,
        tone=Tone.GOOD,
        final=True,
    )
    offers = [routes.PLAY, FOLLOW, table_cards.OFFER]
    if starter:
        opening = await lay_out_starter(table)
        report = report.replace(lines=[*report.lines, "", f"📜 {opening.title}", *opening.lines])
        offers.append(routes.NOTES)
    elif has_starter(game):
        offers.append(campaign_starter.lay_out_starter.button("Use the starter adventure"))
    if default is not None and (orphans := await adoptable(server, table)):
        label = f"Adopt {counted(len(orphans), 'character')} from the default campaign"
        offers.append(campaign_routes.adopt.button(label))
    return report.replace(offers=offers)


async def adoptable(server: Server, table: Table) -> list[Character]:
    """The default campaign's characters, if they can play here. Its NPCs go only with its GM."""
    default = server.directory.default
    if default is None or default == table.id:
        return []
    source = await server.table(default)
    if source.campaign.archived:
        return []
    fitting = (c for c in source.all(Character) if table.campaign.game.fits(c.sheet))
    return [c for c in fitting if (source.is_gm or not c.npc) and not c.benched]


async def bind(
    server: Server,
    chain: tuple[int, ...],
    query: str | None,
    may_manage: bool,
    takes_posts: bool = True,
) -> Report:
    """Bind the first channel of `chain`; the rest are its parents."""
    table = await named_or_own(server, query)
    if not table.caller.manage_server:
        table.require_gm("choose where a campaign is played")
    if server.directory.bindings.get(chain[0]) == table.id:
        raise Refusal(f"That channel is already bound to {table.campaign.name}.")
    await _require_free(server, chain, table.id)
    inside = any(server.directory.bindings.get(channel) == table.id for channel in chain)
    if not (may_manage or inside or table.caller.manage_server):
        raise Refusal("Binding a channel needs the Manage Channels permission in that channel.")
    paused = await _has_paused_waits(table)
    bind_channel(server, chain[0], table.id)
    channel = Mark(kind="channel", value=chain[0])
    notes: list[Line] = [(channel, ", and whatever is inside it, now plays this campaign.")]
    if takes_posts and await _has_paused_waits(table):
        table.save_without_undo(table.one(Bookkeeping).replace(refuge=chain[0]))
    if paused and not await _has_paused_waits(table):
        notes.append("Its paused deadlines run again. /waiting lists what is open.")
    title = f"A channel is bound to {table.campaign.name}"
    return record_and_report(table, EntryKind.CAMPAIGN, title, notes=notes, final=True)


async def _has_paused_waits(table: Table) -> bool:
    for wait in await deadlines.all_waits(table):
        if await waiting.has_no_channel(table, wait.number):
            return True
    return False


async def named_or_own(server: Server, query: str | None) -> Table:
    """With none named, it is this channel's, or else the caller's only one."""
    if query:
        return await by_name(server, query)
    bound = server.directory.bound_to(server.caller.channels)
    tables = await server.all_tables()
    theirs = [
        t
        for t in tables
        if t.is_gm and t.id != server.directory.default and not t.campaign.archived
    ]
    if not bound and len(theirs) == 1:
        return theirs[0]
    if not bound and len(theirs) > 1:
        raise Refusal("You run several campaigns. Name one in the campaign option.")
    return await server.table_here()


async def unbind(server: Server, channel: int) -> Report:
    bindings = server.directory.bindings
    if channel not in bindings:
        raise Refusal("That channel has no binding of its own. /campaign info lists them.")
    table = await server.table(bindings[channel])
    if not table.caller.manage_server:
        table.require_gm(f"unbind a channel from {table.campaign.name}")
    server.update(bindings={c: campaign for c, campaign in bindings.items() if c != channel})
    note = (
        Mark(kind="channel", value=channel),
        " is no longer bound. Nothing is lost: /campaign bind puts it back.",
    )
    paused = await _pause_note(table) if await _has_paused_waits(table) else []
    return record_and_report(
        table,
        EntryKind.CAMPAIGN,
        f"A channel is unbound from {table.campaign.name}",
        notes=[note, *paused],
        final=True,
    )


@button("campaign-delete")
async def delete(server: Server, campaign: int, last_entry: int) -> Report:
    """`last_entry` is the newest that the GM's export holds, so that nothing unsaved is lost."""
    if campaign not in server.directory.campaigns:
        raise Refusal("That campaign has been deleted already.")
    table, directory = await server.table(campaign), server.directory
    table.require_gm("delete a campaign")
    if table.next_number - 1 != last_entry:
        raise Refusal(
            "More has happened since that export. Use /campaign delete again, for a new one."
        )
    server.update(
        campaigns=tuple(each for each in directory.campaigns if each != campaign),
        default=None if directory.default == campaign else directory.default,
        bindings={
            channel: each for channel, each in directory.bindings.items() if each != campaign
        },
    )
    reminding.take_down(server, table)
    server.transaction.batch.dropped_campaigns.append(campaign)
    server.erased = True
    line = "Its export can bring it back, with /campaign import."
    return Report(
        title=f"{table.campaign.name} is deleted",
        lines=[line],
        tone=Tone.BAD,
        by=server.caller.name,
    )
