import logging
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import TypeAdapter, ValidationError

from bot.cli import environment
from bot.cli.connecting import RedactingFormatter
from bot.errors import CannotStart
from bot.store.bout_models import SeatState

TOKEN = "MTIz.Gab-c_d.efg"


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "TILTYARD_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_works_once_the_token_is_in_it(dotenv, encoding):
    example = (Path(__file__).parents[2] / ".env.example").read_text("utf-8")
    dotenv.write_text(example.replace("TOKEN=", f"TOKEN={TOKEN}"), encoding, newline="\r\n")
    assert environment.token() == TOKEN
    assert environment.database() == dotenv.with_name("tiltyard.db")


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=Bot {}",
        'export DISCORD_TOKEN = "Bot {}"  # mine',
        "discord_token=<{}>",
        "DISCORD_TOKEN=“{}”",
        "TZ=UTC\nDISCORD_TOKEN={} ",
    ],
)
def test_a_token_is_understood_however_it_was_pasted(dotenv, line):
    dotenv.write_text(line.format(TOKEN), "utf-8")
    assert environment.token() == TOKEN


def test_the_environment_wins_over_the_file(dotenv, monkeypatch):
    dotenv.write_text("DISCORD_TOKEN=old")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert environment.token() == TOKEN


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (
            "# Mine\n\nDISCORD_TOKN={}",
            "line 3 of .env sets DISCORD_TOKN; did you mean DISCORD_TOKEN",
        ),
        ("DISCORD_TOKEN={}\nTILTYARD_DB=a.db", "did you mean TILTYARD_DATABASE"),
        ("DISCORD_TOKEN=\n{}", "line 2 of .env is not NAME=value"),
        ("DISCORD_TOKEN: {}", "line 1 of .env is not NAME=value"),
        ("DISCORD_TOKEN={} and more", "copy it again"),
        ("TOKEN={}", "DISCORD_TOKEN is not set"),
        ('DISCORD_TOKEN={}\nTILTYARD_DATABASE="C:\\tilt\\new.db"', "without double quotes"),
    ],
)
def test_a_slip_is_named_without_showing_the_token(dotenv, written, cause):
    dotenv.write_text(written.format(TOKEN))
    with pytest.raises(CannotStart, match=cause) as refusal:
        environment.token(), environment.database()
    assert TOKEN not in str(refusal.value)


def test_a_path_saved_in_a_code_page_is_never_guessed(dotenv):
    dotenv.write_text(f"# Iñigo's bot\nDISCORD_TOKEN={TOKEN}", "cp1252")
    assert environment.token() == TOKEN
    dotenv.write_text(f"DISCORD_TOKEN={TOKEN}\nTILTYARD_DATABASE=Iñigo.db", "cp1252")
    with pytest.raises(CannotStart, match=r"line 2 of \.env is not UTF-8"):
        environment.database()


def test_reading_the_file_loads_no_detector_of_encodings(dotenv, monkeypatch):
    dotenv.write_text(f"DISCORD_TOKEN={TOKEN}")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    program = "import sys, bot.cli.environment as e; print(e.token(), 'chardet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == f"{TOKEN} False\n"


def test_a_logged_error_shows_neither_a_pick_nor_the_token_of_an_interaction():
    with pytest.raises(ValidationError) as unreadable:
        TypeAdapter(SeatState).validate_python({"order": {"lance": "helmet"}})
    assert "helmet" in str(unreadable.value)
    said = f"No answer from /interactions/1/{TOKEN}/callback or /webhooks/2/{TOKEN}"
    record = logging.makeLogRecord({"msg": said, "exc_info": (None, unreadable.value, None)})
    line = RedactingFormatter().format(record)
    assert "player_id" in line
    assert "helmet" not in line
    assert TOKEN not in line


def test_a_token_saved_above_the_examples_empty_line_is_read(dotenv):
    dotenv.write_text(f"DISCORD_TOKEN=<{TOKEN}>\nDISCORD_TOKEN=\n", encoding="utf-8")
    assert environment.token() == TOKEN


def test_with_no_token_the_host_is_told_the_next_step(dotenv):
    steps = r"an application at https.* Reset Token .* DISCORD_TOKEN=<that token> in .*\.env$"
    with pytest.raises(CannotStart, match=steps):
        environment.token()
    dotenv.with_name(".env.txt").touch()
    with pytest.raises(CannotStart, match=r"rename \.env\.txt"):
        environment.token()
    dotenv.touch()
    with pytest.raises(CannotStart, match=steps):
        environment.token()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_path_that_the_locale_cannot_write_is_named(dotenv, monkeypatch):
    dotenv.write_text(f"DISCORD_TOKEN={TOKEN}\nTILTYARD_DATABASE=Zürich.db", "utf-8")
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PYTHONUTF8", "0")
    done = subprocess.run(
        [sys.executable, "-m", "bot", "backup", "copy.db"], capture_output=True, check=False
    )
    assert (done.returncode, b"TILTYARD_DATABASE has a letter" in done.stderr) == (1, True)
