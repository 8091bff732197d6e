import discord
import pytest

from bot.cli.invite import PERMISSIONS
from bot.rules.catalog import CONTESTS
from bot.service.settings import settings_of
from bot.store.guilds import DAY, HOUR, Settings
from bot.ui.gm.check import check_card
from tests.marshals import gm, passes_told, ride_out, table
from tests.messages import buttons, is_private, text


async def stored(lists):
    return await settings_of(lists.yard, lists.guild.id)


async def test_the_settings_are_shown_privately_and_looking_is_not_logged(lists):
    shown = await lists.gm.slash("gm settings")
    assert is_private(shown)
    assert "deadline\n2 days for each pass." in text(shown)
    assert "Nothing yet." in await gm(lists, "log")


async def test_every_setting_can_be_set_and_outlasts_a_restart(lists):
    role = lists.guild.create_role("Marshals")
    same = {
        "ruleset": "d20",
        "missed_deadline": "forfeit",
        "healing": "daily",
        "sheets": "open",
        "challenge_threads": True,
        "tourney_threads": False,
        "story": False,
    }
    await gm(lists, "settings", **same, deadline="1d 12h", counted_challenges="any", role=role)
    await lists.restart()
    now = await stored(lists)
    assert now == Settings(
        **same, pass_deadline=36 * HOUR, counted_challenges=None, gm_role_id=role.id
    )
    assert [key for key, value in now if value == getattr(Settings(), key)] == ["house_rules"]
    assert "pass deadline to 1 day 12 hours" in await gm(lists, "log")


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("deadline", "15 days", "1 minute to 14 days"),
        ("deadline", "0m", "1 minute to 14 days"),
        ("deadline", "soon", "cannot read 'soon'"),
        ("counted_challenges", "-1", "or any, or none"),
    ],
)
async def test_one_bad_setting_is_named_and_none_is_changed(lists, option, typed, cause):
    assert cause in await gm(lists, "settings", story=False, **{option: typed})
    assert await stored(lists) == Settings()


async def test_the_gm_role_makes_a_gm_who_cannot_hand_it_on(lists):
    role = lists.guild.create_role("Marshals")
    marshal = lists.join("Marshal", roles=[role])
    assert "for a GM" in text(await marshal.slash("gm days"))
    await gm(lists, "settings", role=role)
    assert "1 day passes" in text(await marshal.slash("gm days"))
    other = lists.guild.create_role("Pages")
    assert "Manage Server" in text(await marshal.slash("gm settings", role=other))
    await gm(lists, "settings", role=lists.guild.default_role)
    assert "for a GM" in text(await marshal.slash("gm days"))


async def test_switching_rule_set_changes_no_running_bout_and_loses_no_house_rule(lists):
    await gm(lists, "rules", rule="passes", value="2")
    await lists.start_steady_bout()
    await gm(lists, "settings", ruleset="d20")
    await gm(lists, "rules", rule="passes", value="5")
    await ride_out(lists)
    assert passes_told(lists.channel) == ["Pass 1 of 2", "Pass 2 of 2"]
    await lists.start_bout()
    assert lists.maud.prompt.embeds[0].title == "Pass 1 of 5"
    await gm(lists, "settings", ruleset="fudge")
    assert (await stored(lists)).rules("fudge").passes == 2
    assert set(await table(lists)) == {"Aldric", "Maud"}


async def test_the_calendar_stands_still_only_while_the_gm_counts_the_days(lists):
    async def days_gone_by_in(seconds):
        async with lists.yard.work(lists.guild.id) as work:
            before = await work.calendar_time()
        await lists.wait(seconds)
        await gm(lists, "days", days=2)
        async with lists.yard.work(lists.guild.id) as work:
            return round((await work.calendar_time() - before) / DAY, 2)

    await gm(lists, "settings", healing="gm")
    assert await days_gone_by_in(DAY) == 2
    await gm(lists, "settings", healing="daily")
    assert await days_gone_by_in(DAY) == 3


async def test_campaign_says_what_it_set_and_leaves_the_rest(lists):
    await gm(lists, "settings", ruleset="d20")
    said = await gm(lists, "campaign")
    assert "each game day" in said
    assert "thread of its own" in said
    assert "ruleset" not in said
    now = await stored(lists)
    assert (now.ruleset, now.healing, now.challenge_threads) == ("d20", "gm", True)


async def test_every_rule_of_every_contest_is_listed_and_suggested(lists):
    shown = await gm(lists, "rules")
    offered = {c["value"] for c in await lists.gm.autocomplete("gm rules", "rule", "")}
    keys = {key for kind in CONTESTS.values() for key in kind.rules_type.model_fields}
    assert offered == keys
    assert [key for key in keys if f"`{key}`" not in shown] == []


async def test_a_house_rule_finds_its_contest_and_can_go_back_to_the_default(lists):
    assert "**sharp** (usually blunted)" in await gm(lists, "rules", rule="Arms", value="Sharp")
    await gm(lists, "rules", rule="ties", value="extra pass", contest="d20")
    own = {"melee": {"arms": "sharp"}, "d20": {"ties": "extra_pass"}}
    assert (await stored(lists)).house_rules == own
    await gm(lists, "rules", rule="arms", value="default")
    assert (await stored(lists)).house_rules["melee"] == {}


async def test_the_values_of_a_rule_are_suggested(lists):
    offered = await lists.gm.member.autocomplete(
        lists.channel, "gm rules", "value", "", rule="ties"
    )
    assert [choice["value"] for choice in offered] == ["draw", "extra pass", "default"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rule": "passes", "value": "10"}, "less than or equal to 9"),
        ({"rule": "fudge_dice", "value": "3"}, "should be 4 or 2"),
        ({"rule": "horses", "value": "3"}, "no rule 'horses'"),
        ({"rule": "arms", "value": "sharp", "contest": "fudge"}, "no rule 'arms'"),
        ({"value": "3"}, "which rule"),
    ],
)
async def test_a_bad_house_rule_is_refused_with_the_cause(lists, options, cause):
    assert cause in await gm(lists, "rules", **options)
    assert await stored(lists) == Settings()


async def test_check_names_each_permission_that_a_channel_denies(lists):
    denied = discord.PermissionOverwrite(embed_links=False, attach_files=False)
    cellar = lists.guild.create_text_channel("cellar", overwrites={lists.guild.me: denied})
    assert "❌" not in await gm(lists, "check")
    said = await gm(lists, "check", channel=cellar)
    assert [line for line in said.splitlines() if "❌" in line] == [
        "❌ **Embed Links**",
        "❌ **Attach Files**",
    ]


def test_check_asks_for_just_what_the_invite_link_does():
    assert "❌" not in check_card(PERMISSIONS).embed.description
    for name in [name for name, held in PERMISSIONS if held]:
        fewer = PERMISSIONS & ~discord.Permissions(**{name: True})
        assert check_card(fewer).embed.description.count("❌") == 1


async def test_no_deadline_means_a_bout_waits_for_as_long_as_it_takes(lists):
    await gm(lists, "settings", deadline="none")
    await lists.start_steady_bout()
    await lists.wait(20 * DAY)
    assert len(lists.maud.dms) == 1
    assert "Lock in" in buttons(lists.maud.prompt)
    assert "no deadline" in await gm(lists, "bout extend")
