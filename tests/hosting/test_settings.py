import re
from pathlib import Path

import pytest

from bot.config import NAMES, Settings, StartupError, load_settings

ROOT = Path(__file__).parents[2]
CLEAN = "DISCORD_TOKEN=abc.d-e_f\nARBITER_SHARD_COUNT=4\nARBITER_SHARD_IDS=0,1\n"


def read(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    settings = load_settings()
    return settings.require_token(), settings.shard_count, settings.shard_ids


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("=", " = ").replace("\n", "  # why\n\n"),
        CLEAN.replace("=", '="').replace("\n", '"\n'),
        CLEAN.replace("ARBITER", "export arbiter"),
        CLEAN.replace("=abc", "=Bot abc"),
        CLEAN.replace("0,1", "[1, 0]"),
        CLEAN + "ARBITER_BACKUP_DAYS=\nARBITER_LOG_LEVEL=debug\nSOMETHING_ELSE=1",
    ],
)
def test_a_file_as_people_type_it_reads_the_same(text):
    assert read(text) == ("abc.d-e_f", 4, [0, 1])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ARBITER_SHARD_COUNT=two", "ARBITER_SHARD_COUNT is 'two'"),
        ("ARBITER_SHARD_COUNT=", "needs ARBITER_SHARD_COUNT"),
        ("ARBITER_SHARD_IDS=1,4", "numbered 0 to 3"),
        ("ARBITER_SHARD_IDS=0-3", "such as 0,1"),
        ("ARBITER_BACKUP_DAYS=0", "ARBITER_BACKUP_DAYS is '0'"),
        ("ARBITER_LOG_LEVEL=loud", "'DEBUG', 'INFO'"),
        ('ARBITER_DATA_DIR="C:\\arbiter\\new"', "single quotes"),
        ("\nARBITER_DATADIR=x", "Line 5 .* Did you mean ARBITER_DATA_DIR"),
        ("ARBITER_PRIVACY_URL=example.org", "takes a web address"),
        ("ARBITER_REPORT_TO=ask me", "takes an email address"),
        ("DISCORD_TOKEN: sesame", "Line 4 of .env is not NAME=value"),
        ("sesame", "Line 4 of .env is not NAME=value"),
        ("DISCORD_TOKEN=“sesame”", "Paste the token alone"),
        ("DISCORD_TOKEN=<sesame>", "Paste the token alone"),
    ],
)
def test_a_bad_setting_is_named_and_the_token_never_is(line, message):
    with pytest.raises(StartupError, match=message) as caught:
        read(CLEAN + line)
    assert not re.search("sesame|abc|\n", str(caught.value))


def test_a_file_that_is_not_utf_8_says_so():
    with pytest.raises(StartupError, match="Save it again as UTF-8"):
        read(CLEAN, "utf-16")


def test_the_environment_outranks_the_file(monkeypatch):
    monkeypatch.setenv("ARBITER_SHARD_IDS", "3")
    assert read(CLEAN)[2] == [3]


def test_an_empty_variable_leaves_the_files_value(monkeypatch):
    monkeypatch.setenv("ARBITER_SHARD_IDS", "")
    assert read(CLEAN)[2] == [0, 1]


def test_a_misspelt_name_in_the_environment_is_named(monkeypatch):
    monkeypatch.setenv("ARBITER_BACKUPDAYS", "3")
    with pytest.raises(StartupError, match=r"ARBITER_BACKUPDAYS.* mean ARBITER_BACKUP_DAYS"):
        load_settings()


def test_a_comment_after_an_empty_value_is_no_value():
    Path(".env").write_text("DISCORD_TOKEN= # paste it here\nARBITER_BACKUP_DIR=  # none")
    settings = load_settings()
    assert (settings.token, settings.backup_dir) == (None, None)


def test_a_tilde_is_the_home_folder():
    assert Settings(data_dir="~/games").backup_folder == Path.home() / "games" / "backups"


def test_the_example_changes_no_default():
    defaults = load_settings()
    Path(".env").write_bytes((ROOT / ".env.example").read_bytes())
    assert load_settings() == defaults


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_the_settings_described_are_the_settings_there_are(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    assert set(re.findall(r"\b(?:ARBITER|DISCORD)_[A-Z_]+", text)) == set(NAMES)
