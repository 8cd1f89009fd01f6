import re

import pytest

from bot.host.config import HOST_SETTINGS, load_config
from bot.host.faults import Fault
from tests.support.host import ROOT

SETTINGS = "# Zoë's bot\nDISCORD_TOKEN=a.b.c\nLAIRKEEPER_DB=Zoë's games.db\n"


def test_every_host_setting_is_documented_and_no_other():
    assert re.findall(r"^(\w+)=", (ROOT / ".env.example").read_text("utf-8"), re.MULTILINE) == [
        *HOST_SETTINGS
    ]
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    assert re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE) == [*HOST_SETTINGS]


def test_the_example_is_the_defaults(env_file):
    defaults = load_config()
    env_file.write_bytes((ROOT / ".env.example").read_bytes())
    assert load_config() == defaults


@pytest.mark.parametrize("name", [".env", ".env.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_notepad_saved_it(env_file, name, encoding):
    env_file.unlink()
    env_file.with_name(name).write_text(SETTINGS, encoding, newline="\r\n")
    config = load_config()
    assert (config.token, config.database) == ("a.b.c", env_file.with_name("Zoë's games.db"))
    assert "a.b.c" not in repr(config)


@pytest.mark.parametrize(
    "line", ['DISCORD_TOKEN = "a.b.c" ', "discord_token=a.b.c", "DISCORD_TOKEN=Bot a.b.c"]
)
def test_a_token_is_read_however_it_was_typed(env_file, line):
    env_file.write_text(line)
    assert load_config().require_token() == "a.b.c"


def test_the_environment_wins_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=a.b.c\nLAIRKEEPER_SHARD_COUNT=8\nLAIRKEEPER_SHARDS=0")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("LAIRKEEPER_SHARDS", "4-7")
    config = load_config()
    assert (config.token, config.shard_count, config.shards) == ("a.b.c", 8, [4, 5, 6, 7])


def test_another_working_folder_gives_the_same_database(env_file, monkeypatch):
    env_file.write_text("LAIRKEEPER_DB=games.db")
    here = load_config().database
    (elsewhere := env_file.with_name("elsewhere")).mkdir()
    monkeypatch.chdir(elsewhere)
    assert load_config().database == here


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# mine\n\nsecret.pasted.alone", "Line 3 of"),
        ("DISCORD_TOKEN: secret", "Line 1 of"),
        ("DISCORD_TOKEN=“secret”", "odd character"),
        ("LAIRKEEPER_DATABASE=games.db", "LAIRKEEPER_DB"),
        (r'LAIRKEEPER_DB="C:\new\games.db"', "backslash"),
        ("LAIRKEEPER_SHARDS=0-3", "LAIRKEEPER_SHARD_COUNT must"),
        ("LAIRKEEPER_SHARD_COUNT=0", "from 1 up"),
        ("LAIRKEEPER_SHARD_COUNT=4\nLAIRKEEPER_SHARDS=2-4", "from 0 to 3"),
        ("LAIRKEEPER_SHARD_COUNT=4\nLAIRKEEPER_SHARDS=3-1", "from 0 to 3"),
    ],
)
def test_a_mistake_is_named_without_quoting_the_token(env_file, text, cause):
    env_file.write_text(text, "utf-8")
    with pytest.raises(Fault, match=cause) as fault:
        load_config().require_token()
    assert "secret" not in str(fault.value)


@pytest.mark.parametrize(("typed", "mib"), [("", None), ("1", 1), (" 2048 ", 2048)])
def test_a_quota_is_a_number_of_mebibytes_or_nothing(env_file, typed, mib):
    env_file.write_text(f"LAIRKEEPER_SERVER_MIB={typed}")
    assert load_config().server_mib == mib


@pytest.mark.parametrize(("typed", "mib"), [("", 32), ("128", 128)])
def test_a_host_can_allow_larger_imports(env_file, typed, mib):
    env_file.write_text(f"LAIRKEEPER_EXPORT_MIB={typed}")
    assert load_config().export_mib == mib


@pytest.mark.parametrize("typed", ["0", "-5", "1.5", "200 MiB", "1,000", "none", "²", "9" * 13])
def test_any_other_quota_gets_a_cause_and_a_remedy(env_file, typed):
    env_file.write_text(f"LAIRKEEPER_SERVER_MIB={typed}", "utf-8")
    with pytest.raises(Fault, match=r"^LAIRKEEPER_SERVER_MIB must .*\n.*from 1 up.*$"):
        load_config()
