import discord
import pytest

from bot.cli.invite import PERMISSIONS
from bot.rules.catalog import CONTESTS
from bot.service.context import settings_of
from bot.store.guilds import DAY, HOUR, Settings
from bot.ui.gm import check_card
from tests.support.gm import gm, posted_pass_titles, ride_out, table
from tests.support.messages import choice_buttons, is_private, message_of, text


async def stored(sim):
    return await settings_of(sim.services, sim.guild.id)


async def test_the_settings_are_shown_privately_and_looking_is_not_logged(sim):
    shown = await sim.gm.slash("gm settings")
    assert is_private(shown)
    assert "`deadline` **2 days**\n" in text(shown)
    assert "`timezone` **UTC**\n`role` **none**" in text(shown)
    assert len(text(shown).splitlines()) <= 20
    assert "Nothing yet." in await gm(sim, "log")


async def test_every_setting_can_be_set_and_outlasts_a_restart(sim):
    role = sim.guild.create_role("Marshals")
    same = {
        "ruleset": "d20",
        "missed_deadline": "forfeit",
        "healing": "daily",
        "sheets": "open",
        "challenge_threads": True,
        "tourney_threads": False,
        "rest": 2,
        "story": False,
        "open_dice": True,
        "pictures": "still",
        "member_tourneys": False,
        "timezone": "Europe/Paris",
    }
    await gm(sim, "settings", **same, deadline="1d 12h", counted_challenges="any", role=role)
    await sim.restart()
    now = await stored(sim)
    assert now == Settings(
        **same, pass_deadline=36 * HOUR, counted_challenges=None, gm_role_id=role.id
    )
    assert [key for key, value in now if value == getattr(Settings(), key)] == ["house_rules"]
    assert f"`role` <@&{role.id}>" in await gm(sim, "settings")
    assert "pass deadline to 1 day 12 hours" in await gm(sim, "log")


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("deadline", "15 days", "1 minute to 14 days"),
        ("deadline", "0m", "1 minute to 14 days"),
        ("deadline", "soon", "cannot read 'soon'"),
        ("counted_challenges", "-1", "or any, or none"),
    ],
)
async def test_one_bad_setting_is_named_and_none_is_changed(sim, option, typed, cause):
    assert cause in await gm(sim, "settings", story=False, **{option: typed})
    assert await stored(sim) == Settings(pictures="off")


async def test_the_gm_role_makes_a_gm_who_cannot_hand_it_on(sim):
    role = sim.guild.create_role("Marshals")
    marshal = sim.join("Marshal", roles=[role])
    assert "for a GM" in text(await marshal.slash("gm days"))
    await gm(sim, "settings", role=role)
    assert "1 day passes" in text(await marshal.slash("gm days"))
    other = sim.guild.create_role("Pages")
    assert "Manage Server" in text(await marshal.slash("gm settings", role=other))
    await gm(sim, "settings", role=sim.guild.default_role)
    assert "for a GM" in text(await marshal.slash("gm days"))


async def test_switching_rule_set_changes_no_running_bout_and_loses_no_house_rule(sim):
    await gm(sim, "rules", rule="passes", value="2")
    await sim.start_steady_bout()
    await gm(sim, "settings", ruleset="d20")
    await gm(sim, "rules", rule="passes", value="5")
    await ride_out(sim)
    assert posted_pass_titles(sim.channel) == ["Pass 1 of 2", "Pass 2 of 2"]
    await sim.start_bout()
    assert sim.maud.prompt.embeds[0].title == "Pass 1 of 5"
    await gm(sim, "settings", ruleset="fudge")
    assert (await stored(sim)).rules("fudge").passes == 2
    assert set(await table(sim)) == {"Aldric", "Maud"}


async def test_the_calendar_stands_still_only_while_the_gm_counts_the_days(sim):
    async def days_gone_by_in(seconds):
        async with sim.services.transaction(sim.guild.id) as tx:
            before = await tx.calendar_time()
        await sim.wait(seconds)
        await gm(sim, "days", days=2)
        async with sim.services.transaction(sim.guild.id) as tx:
            return round((await tx.calendar_time() - before) / DAY, 2)

    await gm(sim, "settings", healing="gm")
    assert await days_gone_by_in(DAY) == 2
    await gm(sim, "settings", healing="daily")
    assert await days_gone_by_in(DAY) == 3


async def test_campaign_says_what_it_set_and_leaves_the_rest(sim):
    await gm(sim, "settings", ruleset="d20")
    said = await gm(sim, "campaign")
    assert "each game day" in said
    assert "`challenge_threads` **true**" in said
    assert "ruleset" not in said
    now = await stored(sim)
    assert (now.ruleset, now.healing, now.challenge_threads) == ("d20", "gm", True)


async def test_every_rule_of_every_contest_is_listed_and_suggested(sim):
    shown = "".join([await gm(sim, "rules", contest=kind) for kind in CONTESTS])
    offered = {c["value"] for c in await sim.gm.autocomplete("gm rules", "rule", "")}
    keys = {key for kind in CONTESTS.values() for key in kind.rules_type.model_fields}
    keys.remove("bands")  # It has a form of its own.
    assert offered == keys
    assert [key for key in keys if f"`{key}`" not in shown] == []


async def test_the_rules_at_first_are_those_in_use_here_and_those_that_were_changed(sim):
    async def contests():
        return [field.name for field in message_of(await sim.gm.slash("gm rules")).embeds[0].fields]

    assert await contests() == ["Fudge joust", "d20 fight"]
    await gm(sim, "rules", rule="first_fall", value="true")
    assert await contests() == ["Fudge joust", "d20 joust", "d20 fight"]


async def test_a_house_rule_finds_its_contest_and_can_go_back_to_the_default(sim):
    assert "**sharp** (usually blunted)" in await gm(sim, "rules", rule="Arms", value="Sharp")
    await gm(sim, "rules", rule="ties", value="extra pass", contest="d20")
    own = {"melee": {"arms": "sharp"}, "d20": {"ties": "extra_pass"}}
    assert (await stored(sim)).house_rules == own
    await gm(sim, "rules", rule="arms", value="default")
    assert (await stored(sim)).house_rules["melee"] == {}


async def test_the_values_of_a_rule_are_suggested(sim):
    offered = await sim.gm.member.autocomplete(sim.channel, "gm rules", "value", "", rule="ties")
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
async def test_a_bad_house_rule_is_refused_with_the_cause(sim, options, cause):
    assert cause in await gm(sim, "rules", **options)
    assert await stored(sim) == Settings(pictures="off")


async def test_check_names_each_permission_that_a_channel_denies(sim):
    denied = discord.PermissionOverwrite(embed_links=False, attach_files=False)
    cellar = sim.guild.create_text_channel("cellar", overwrites={sim.guild.me: denied})
    assert "❌" not in await gm(sim, "check")
    said = await gm(sim, "check", channel=cellar)
    assert [line for line in said.splitlines() if "❌" in line] == [
        "❌ **Embed Links**",
        "❌ **Attach Files**",
    ]


def test_check_asks_for_just_what_the_invite_link_does():
    assert "❌" not in check_card(PERMISSIONS, False, "", None).embed.description
    for name in [name for name, held in PERMISSIONS if held]:
        fewer = PERMISSIONS & ~discord.Permissions(**{name: True})
        assert check_card(fewer, False, "", None).embed.description.count("❌") == 1


async def test_no_deadline_means_a_bout_waits_for_as_long_as_it_takes(sim):
    await gm(sim, "settings", deadline="none")
    await sim.start_steady_bout()
    await sim.wait(20 * DAY)
    assert len(sim.maud.dms) == 1
    assert "top" in choice_buttons(sim.maud.prompt)
    assert "no deadline" in await gm(sim, "bout extend")
