"""The examples in the manual's pages on the rules and the bout file are run as they stand."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from bot.rules.fudge.chart import MATCHES, Lance, Shield
from tests.support.terminal import run_in_process

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def test_each_command_prints_what_the_page_shows(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    _, *steps = re.split(r"^\$ ", "".join(blocks("bout-file.md", "console")), flags=re.MULTILINE)
    assert steps
    for step in steps:
        command, _, shown = step.partition("\n")
        program, *arguments = command.split()
        if program == "cat":
            Path(*arguments).write_text(shown, encoding="utf-8")
        else:
            _, out, err = run_in_process(monkeypatch, capsys, *arguments)
            assert (program, out + err) == ("tiltyard", shown)


@pytest.mark.skipif(
    not all(map(shutil.which, ["sh", "openssl", "perl", "bc"])), reason="needs the page's tools"
)
def test_a_die_can_be_checked_without_tiltyard():
    [script], [shown] = blocks("bout-file.md", "sh"), blocks("bout-file.md", "text")
    assert subprocess.check_output(["sh", "-c", script], text=True) == shown
    commitment, die = shown.split()
    bout = blocks("bout-file.md", "console")[0]
    assert f'"commitment": "{commitment}"' in bout
    assert f'"injury_damage": {die}' in bout


@pytest.mark.parametrize("lance", Lance)
def test_the_printed_chart_is_the_one_that_is_played(lance):
    [row] = re.findall(rf"^\| (?:[A-E] )?`{lance}` \|([ ✓|]+)\|$", page("rules.md"), re.MULTILINE)
    ticked = [shield for shield, cell in zip(Shield, row.split("|"), strict=True) if "✓" in cell]
    assert tuple(ticked) == MATCHES[lance]
