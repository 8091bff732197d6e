"""Names that are stored in databases or in posted messages. Changing one takes a migration."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from pydantic import BaseModel, TypeAdapter

import bot
import cogs.catalog  # Importing the cogs registers every kind of notice.
from bot.rules.catalog import CONTESTS, RULESETS
from bot.rules.contest import Contest
from bot.rules.sheet import Change
from bot.service import cards, privacy
from bot.service.knights.roster_plan import Alteration, Entry
from bot.service.notice import Notice
from bot.store import bouts, feats, schedules, tourneys
from bot.store.bout_models import BoutState
from bot.store.challenges import Offer
from bot.store.conditions import StepKind
from bot.store.database import Database
from bot.store.guilds import Calendar, Settings
from bot.store.knights import Profile
from bot.store.musters import MusterTerms
from bot.store.outbox import Address
from bot.store.tourney_models import Fixture, GmOverrides, Phase, TourneyConfig

JSON_COLUMNS = {
    "bouts.state": BoutState,
    "challenges.offer": Offer,
    "condition_steps.change": Change,
    "fixtures.state": Fixture,
    "guilds.calendar": Calendar,
    "guilds.settings": Settings,
    "knights.profile": Profile,
    "musters.terms": MusterTerms,
    "tourneys.config": TourneyConfig,
    "tourneys.overrides": GmOverrides,
}

RENAMED = {
    "fixtures.state.respite": "fixtures.state.healing_wait",
    "musters.call": "musters.terms",
    "tourneys.charter": "tourneys.config",
    "tourneys.steering": "tourneys.overrides",
}
CONVERTED = {
    "notice GmWanted.role_id",
    "notice Note.role_id",
    "notice RoundRidden.keys",
    "notice RoundRidden.tourney_id",
    "notice SheetRequested.role_id",
    "tourneys.config.prize",
} | {
    f"notice {kind}.bout.revealed_seed"
    for kind in (
        "BoutEnded",
        "BoutNews",
        "BoutNotice",
        "BoutOpened",
        "GmWanted",
        "OpenThread",
        "PassRidden",
    )
}
"""Names that a migration takes out of the data. `test_conversions.py` checks what replaces them."""


def as_migrated(name):
    for old, new in RENAMED.items():
        name = name.replace(old, new)
    return name


def stored_types():
    """Every type that is stored whole, by a name that does not depend on its class."""
    types = JSON_COLUMNS | {"condition_steps.kind": StepKind, "tourneys.phase": Phase}
    types |= {f"notice {kind}": notice for kind, notice in Notice._kinds.items()}
    types |= {f"sheet {key}": ruleset.sheet_type for key, ruleset in RULESETS.items()}
    for kind, contest in CONTESTS.items():
        types |= {f"contest {kind}": contest, f"order {kind}": contest.order_type}
    return types


def names_in(annotation, path):
    """Yield (path, name) for each field, enum value and literal at or below a type."""
    if get_origin(annotation) is Literal:
        yield from ((path, value) for value in get_args(annotation))
    elif get_origin(annotation):
        for argument in get_args(annotation):
            yield from names_in(argument, path)
    elif not isinstance(annotation, type):
        return
    elif issubclass(annotation, Enum):
        yield from ((path, member.value) for member in annotation)
    elif issubclass(annotation, tuple):
        for place, field in enumerate(get_type_hints(annotation).values()):
            yield from names_in(field, f"{path}.{place}")  # A named tuple is stored as a list.
    else:
        for name, field in fields_of(annotation).items():
            yield path, name
            yield from names_in(field, f"{path}.{name}")


def fields_of(kind):
    if is_dataclass(kind):
        return get_type_hints(kind)
    # A field for any contest has none, as each kind is listed by itself.
    if not issubclass(kind, BaseModel) or (
        issubclass(kind, Contest) and kind not in CONTESTS.values()
    ):
        return {}
    kind.model_rebuild()
    return {name: field.annotation for name, field in kind.model_fields.items()}


def action_names():
    packages = [Path(bot.__file__).parent, Path(cogs.__file__).parent]
    sources = [file.read_text("utf-8") for package in packages for file in package.rglob("*.py")]
    return set(re.findall(r'\bAction\("(\w+)"\)', "\n".join(sources)))


def test_notice_kinds_fields_and_enum_values_remain(release):
    today = {
        f"{path}.{name}" for at, kind in stored_types().items() for path, name in names_in(kind, at)
    }
    fields = release.read("names.json")["fields"]
    released = {f"{path}.{name}" for path, names in fields.items() for name in names}
    assert set(map(as_migrated, released)) - today <= CONVERTED
    assert CONVERTED & today == set()


def test_action_names_remain(release):
    # These were only ever on private "Are you sure?" messages, which now share one button.
    confirms = {"gm_undo", "gm_void", "gm_reverse", "gm_season", "retire"}
    confirms |= {"tourney_withdraw", "tourney_pair", "tourney_cancel"}
    # Only the first release posted these. They get the answer for an unknown button.
    retired = {"fame", "in_full", "in_full_page", "save_sheet"}
    # These gave an order before it took two taps. They lead to the new prompt.
    retired |= {"choose", "tap", "lock", "attack"}
    released = set(release.read("names.json")["actions"])
    assert released - action_names() == released & (confirms | retired)


def test_timer_kinds_remain():
    assert (bouts.TIMER, tourneys.TIMER, privacy.TIMER) == ("bout", "tourney", "forget server")
    assert (cards.TIMER, schedules.TIMER) == ("card", "tourney start")
    assert (feats.UPSET_TIMER, feats.EARLIER_BOUTS_TIMER) == ("upset", "earlier bouts")


def test_lanes_remain():
    assert Address.of_bout(1, 2).lane == "bout 2"
    assert Address.of_channel(1, 2).lane == "channel 2"
    assert Address.of_user(1, 2).lane == "user 2"
    assert Address.of_tourney(1, 2).lane == "tourney 2"


def test_the_text_hashed_into_a_pending_roster_remains():
    assert repr(Entry("Maud", [Alteration("skill", "fair", "good")])) == (
        "Entry(name='Maud', alterations=[Alteration(key='skill', was='fair', now='good')])"
    )


@pytest.fixture
async def rows(release, tmp_path):
    """Runs a query, which must find something, on the released database after migration."""
    path = tmp_path / "released.db"
    release.write_database(path)
    async with Database.open(path):
        pass
    with closing(sqlite3.connect(path)) as connection:

        def query(sql):
            found = connection.execute(sql).fetchall()
            assert found, sql
            return found

        yield query


async def test_every_stored_document_parses(rows):
    for place, model in JSON_COLUMNS.items():
        table, column = place.split(".")
        for (document,) in rows(f"SELECT {column} FROM {table}"):
            TypeAdapter(model).validate_json(document)
    for kind, notice in rows("SELECT kind, notice FROM outbox"):
        Notice.load(kind, notice)
    for (record,) in rows("SELECT record FROM passes"):
        CONTESTS[json.loads(record)["kind"]].model_validate_json(record)
    requested = rows("SELECT sheets FROM sheet_requests")
    for (sheets,) in requested + rows("SELECT json_extract(profile, '$.sheets') FROM knights"):
        for ruleset, fields in json.loads(sheets).items():
            RULESETS[ruleset].sheet_type.model_validate(fields)
