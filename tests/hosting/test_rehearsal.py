import asyncio
from dataclasses import replace

import discord
import pytest
from simcord.backend import serializers
from simcord.http.client import FakeHTTPClient
from simcord.http.routes import interactions

from bot.config import StartupError, load_settings
from bot.hosting.rehearsal import command, samples
from bot.hosting.rehearsal.place import channel_id
from bot.ui.card import parts_of
from bot.ui.invite import PERMISSIONS
from bot.ui.outgoing.webhooks import REHEARSAL_WEBHOOK
from tests.harness import limits, mishaps, stored


class Host:
    """Rehearses with a client of its own, beside the game's running bot."""

    def __init__(self, game, capsys):
        self.game, self.backend, self._capsys = game, game.env.backend, capsys
        self.stop = asyncio.Event()
        self.requests, self.sent = [], []
        self.after_request = None

    def transport(self, loop, *arguments, **options):
        http = FakeHTTPClient(self.backend, loop)
        request = http.request

        async def watched(route, **options):
            self.requests.append((route.method, route.path))
            answer = await request(route, **options)
            if (route.method, route.path) == POST:
                self.sent.append(answer)
            if self.after_request:
                await self.after_request((route.method, route.path), answer)
            await asyncio.sleep(0)  # the running bot hears of it
            return answer

        http.request = watched
        return http

    async def __call__(self, channel=None):
        """Whether it passed, and all that it said."""
        typed = str(getattr(channel, "id", channel) or self.game.channel.id)
        problem = ""
        try:
            await command.rehearse(load_settings(), typed, self.stop)
        except StartupError as error:
            problem = str(error)
        await self.game.env.settle()
        return not problem, self.said() + problem

    def said(self):
        return self._capsys.readouterr().out

    def everything(self):
        messages = {each for channel in self.backend.messages.values() for each in channel}
        return messages, set(self.backend.channels), set(self.backend.webhooks)

    def at(self, request, act, times=1):
        """Do something once Discord has carried out such a request so many times."""

        async def after(made, answer):
            if made == request and self.requests.count(request) == times:
                await act(answer)

        self.after_request = after


POST = "POST", "/channels/{channel_id}/messages"
NEW_THREAD = "POST", "/channels/{channel_id}/threads"
NEW_WEBHOOK = "POST", "/channels/{channel_id}/webhooks"


@pytest.fixture
def host(game, capsys, monkeypatch):
    host, payload = Host(game, capsys), serializers.message_payload

    def as_discord_does(backend, message, **options):
        """simcord does not say whose webhook made a post."""
        owner = {"application_id": str(game.bot.application_id)}
        is_owned = message.webhook_id and host.names_owners
        return payload(backend, message, **options) | (owner if is_owned else {})

    def aimed(ctx, find=interactions._incoming_webhook):
        """simcord ignores the thread that a webhook is aimed at."""
        webhook = find(ctx)
        return replace(webhook, channel_id=int(ctx.params.get("thread_id", webhook.channel_id)))

    host.names_owners = True
    monkeypatch.setattr(interactions, "_incoming_webhook", aimed)
    monkeypatch.setenv("DISCORD_TOKEN", "a.token")
    monkeypatch.setattr(discord.client, "HTTPClient", host.transport)
    monkeypatch.setattr(serializers, "message_payload", as_discord_does)
    return host


async def lose(answer):
    raise ConnectionResetError


def lines(said, outcome):
    return [line[9:] for line in said.splitlines() if line.startswith(f"{outcome:9}")]


async def test_all_passes_silently_and_leaves_no_trace(followed, host, home):
    await followed.ana("/say text:Hello")
    before, files = (host.everything(), stored.everything(followed.file)), set(home.rglob("*"))
    passed, said = await host()
    assert passed, said
    assert "22 passed, 0 failed, 0 skipped" in said
    assert "Nothing is left behind" in said
    assert "on a phone" in said
    assert (host.everything(), stored.everything(followed.file)) == before
    assert set(home.rglob("*")) == files
    assert all(discord.MessageFlags._from_value(m["flags"]).silent for m in host.sent)
    assert {user["id"] for m in host.sent for user in m["mentions"]} == {str(followed.bot.user.id)}
    assert not [path for _, path in host.requests if "commands" in path or "gateway" in path]


async def test_the_cards_reach_discords_limits_and_keep_within_them(game, host):
    await host()
    channel = game.bot.get_channel(game.channel.id)
    sent = [discord.Message(state=channel._state, channel=channel, data=m) for m in host.sent]
    for message in sent:
        limits.check_message(message)
    panels = [list(parts_of(m.components)) for m in sent if m.flags.components_v2]
    assert [len(parts) for parts in panels] == [40, 40, 40]
    assert all(sum(len(getattr(p, "content", "")) for p in parts) > 3980 for parts in panels)
    assert len(sent[0].embeds[0].description) == 4000
    assert [len(b.custom_id) for row in sent[0].components for b in row.children] == [100] * 25


async def test_a_running_bot_does_not_take_up_the_rehearsals_webhook(party, host):
    async def say(webhook):
        assert webhook["name"] == REHEARSAL_WEBHOOK
        await party.ana("/say text:Meanwhile")

    host.at(NEW_WEBHOOK, say)
    passed, said = await host()
    assert passed, said
    (kept,) = host.backend.webhooks.values()
    (post,) = (m for m in party.channel.history() if m.content == "Meanwhile")
    assert (kept.name, post.webhook_id) == ("Arbiter", kept.id)


async def test_a_post_that_is_not_marked_as_ours_fails_and_still_enters_no_story(followed, host):
    host.names_owners, before = False, followed.journal()
    passed, said = await host()
    assert not passed
    assert "does not say that the post is Arbiter's" in lines(said, "FAILED")[0]
    assert followed.journal() == before


async def test_without_manage_threads_its_threads_are_emptied_closed_and_named(game, host):
    async def forbid_deleting(thread):
        game.env.inject_error("DELETE", f"/channels/{thread['id']}", status=403, code=50013)

    host.at(NEW_THREAD, forbid_deleting)
    passed, said = await host()
    (thread,), (left,) = game.channel.threads, lines(said, "left")
    assert passed, said
    assert f"/{thread.id} - It is closed. Deleting it takes Manage Threads" in left
    assert host.backend.get_thread(thread.id).thread_metadata.archived
    assert not thread.history()


async def test_it_needs_just_the_permissions_that_the_invite_asks_for(host, monkeypatch):
    needed = {"view_channel"}
    monkeypatch.setattr(command, "lacking", lambda place, *names: needed.update(names))
    await host()
    assert discord.Permissions(**dict.fromkeys(needed, True)) == PERMISSIONS


@pytest.mark.parametrize(
    ("permission", "words", "failures"),
    [
        ("attach_files", "Attach Files", 6),
        ("pin_messages", "Pin Messages", 1),
        ("add_reactions", "Add Reactions", 1),
        ("manage_webhooks", "Manage Webhooks", 2),
        ("create_public_threads", "Create Public Threads", 1),
        ("create_private_threads", "Create Private Threads", 1),
        ("send_messages_in_threads", "Send Messages in Threads", 2),
        ("read_message_history", "Read Message History", 4),
        ("embed_links", "Embed Links", 14),
    ],
)
async def test_a_missing_permission_is_named(game, host, permission, words, failures):
    await mishaps.deny_the_bot(game, game.channel, permission)
    before = host.everything()
    passed, said = await host()
    assert not passed
    assert [line.endswith(f"lacks {words}.") for line in lines(said, "FAILED")] == [True] * failures
    assert f"Give Arbiter {words} in" in said
    if permission == "read_message_history":  # Discord's notices cannot then be found
        assert "Perhaps a notice" in lines(said, "LEFT")[0]
    else:
        assert host.everything() == before


async def test_a_refusal_is_quoted_and_the_rest_goes_on(game, host):
    game.env.inject_error("PATCH", "/channels/*", status=400, code=50035, message="Too\nlong")
    before = host.everything()
    passed, said = await host()
    assert not passed
    assert lines(said, "FAILED") == [
        "The largest card, with 25 buttons. Discord refused: Too long (HTTP 400, code 50035)."
    ]
    assert "21 passed, 1 failed" in said
    assert host.everything() == before


async def test_what_cannot_be_removed_is_linked(game, host):
    game.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    passed, said = await host()
    (left,) = lines(said, "LEFT")
    assert not passed
    assert f"/{game.channel.id}/{game.channel.history()[-1].id} " in left
    assert "0 failed, 0 skipped. 1 thing could not be removed" in said


@pytest.mark.parametrize("request_", [POST, NEW_WEBHOOK])
async def test_what_was_made_is_removed_though_its_answer_was_lost(host, request_):
    host.at(request_, lose)
    before = host.everything()
    passed, said = await host()
    assert not passed
    assert "Discord did not answer" in said
    assert lines(said, "skipped") == ["Everything else. Discord cannot be reached."]
    assert host.everything() == before


async def test_a_thread_whose_answer_was_lost_is_owned_up_to(game, host):
    host.at(NEW_THREAD, lose)
    _, said = await host()
    (thread,) = game.channel.threads
    assert lines(said, "LEFT") == [f"Perhaps a thread named “{thread.name}” - No answer came."]


async def test_what_the_running_bot_posts_pins_and_starts_meanwhile_stays(party, host):
    async def play(answer):
        card = (await party.ana("/check science")).messages[0]
        await party.bot.http.pin_message(party.channel.id, card.id)
        await party.thread("Scene")
        kept.update(each.id for each in party.channel.history() if each.id >= card.id)

    before, kept = host.everything()[0], set()
    host.at(POST, play)
    await host()
    assert len(kept) == 3  # the card, and Discord's two notices
    assert host.everything()[0] == before | kept


@pytest.mark.parametrize("how", ["stopped", "cancelled"])
async def test_it_cleans_up_when_cut_short(host, how):
    async def interrupt(answer):
        if how == "stopped":
            return host.stop.set()
        raise asyncio.CancelledError

    host.at(POST, interrupt, times=3)
    before = host.everything()
    with pytest.raises(asyncio.CancelledError):
        await host()
    assert len(host.sent) <= 4
    assert "Nothing is left behind" in host.said()
    assert host.everything() == before


async def test_a_thread_and_a_forum_are_rehearsed_in(game, host):
    thread, forum = await game.thread("Scene"), game.guild.create_forum_channel("tales")
    before = host.everything()
    for place, steps in ((thread, 18), (forum, 19)):
        passed, said = await host(place)
        assert passed, said
        assert f"{steps} passed, 0 failed, 1 skipped" in said
        assert host.everything() == before


async def test_a_place_that_will_not_do_gets_one_line(game, host):
    shut = {game.guild.me: discord.PermissionOverwrite(view_channel=False)}
    closed = await game.thread("Old")
    await game.bot.get_channel(closed.id).edit(archived=True)
    direct = await game.bot.http.start_private_message(game.ana.id)
    for place, words in (
        (game.guild.id, "Discord has no channel"),
        (game.guild.create_category("Games"), "Games is a category"),
        (direct["id"], "direct-message channel"),
        (game.guild.create_text_channel("vault", overwrites=shut), "needs View Channel"),
        (closed, "closed or locked"),
    ):
        passed, said = await host(place)
        assert (passed, said.count("\n")) == (False, 0)
        assert words in said
    assert {method for method, _ in host.requests} == {"GET"}


async def test_a_press_on_a_rehearsals_button_changes_nothing(party):
    ((button, _),) = samples.with_buttons(samples.small_card("tag")).rows
    await party.ana.refused(party.ana.use_control(f"{button.action}:0:{button.args[0]}"))


@pytest.mark.parametrize(
    "typed",
    [
        " 77 ",
        "<#77>",
        "https://discord.com/channels/5/77",
        "https://ptb.discord.com/channels/5/77/9",
        "<https://discordapp.com/channels/@me/77/>",
    ],
)
def test_a_channel_is_named_by_its_id_link_or_mention(typed):
    assert channel_id(typed) == 77


@pytest.mark.parametrize("typed", ["#game", "<@77>", "9" * 19, "https://discord.com/channels/5"])
async def test_anything_else_is_refused_before_discord_is_asked(arbiter, typed):
    code, out, err = await arbiter(f"rehearse {typed}")
    assert (code, out) == (1, "")
    assert "is not a channel's id, link or mention" in err


async def test_a_wrong_token_and_no_network_get_one_line(arbiter, loopback, monkeypatch, home):
    monkeypatch.setenv("DISCORD_TOKEN", "a.wrong-token")
    for words in ("Discord rejected DISCORD_TOKEN", "Could not reach Discord"):
        code, out, err = await arbiter("rehearse 77")
        assert (code, out, err.count("\n")) == (1, "", 1)
        assert words in err
        await loopback.stop()
    assert not list(home.iterdir())
