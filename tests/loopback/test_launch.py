import os
import subprocess
import sys
from pathlib import Path

PROGRAM = """
from discord.gateway import DiscordWebSocket
from discord.http import Route
print(Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY)
"""


def test_a_program_knows_only_loopback_from_its_first_import_of_discord(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM, encoding="utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.loopback.launch", "9", "1", "program.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        text=True,
    )
    assert printed.split() == ["http://127.0.0.1:9/api/v10", "ws://127.0.0.1:9/"]
