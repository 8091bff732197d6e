"""The error handler for all interactions: turns any exception into a reply to the member."""

import logging
import sqlite3
from contextlib import suppress

import discord
from discord import app_commands

from bot.client import questions
from bot.client.interactions import form_answers, request_of
from bot.client.prompts import show_seat
from bot.client.responses import Interaction, reply
from bot.errors import NeedsChoice, NeedsConfirmation, Refusal
from bot.service.bouts.queries import StalePrompt
from bot.service.knights.naming import WhichKnight
from bot.ui.card import Card, say
from bot.ui.forms import copyable_cards
from bot.workers.retry import NETWORK_FAULTS, is_transient, summarize_error

log = logging.getLogger(__name__)

_UNKNOWN_INTERACTION = 10062


def explain(error: BaseException) -> Card:
    if isinstance(error, Refusal):
        return say(str(error))
    if isinstance(error, app_commands.TransformerError):
        return say("I could not use one of those options. Pick it from the list that appears.")
    if isinstance(error, sqlite3.OperationalError):
        log.error("The database failed: %s", error)
        return say("I could not save that, so nothing changed. Try again, or tell the bot's host.")
    expired = isinstance(error, discord.NotFound) and error.code == _UNKNOWN_INTERACTION
    if expired or is_transient(error):
        log.warning("An answer did not get through: %s", summarize_error(error))
        return say("My answer did not get through. /bouts shows where things stand.")
    log.error("An interaction failed", exc_info=error)
    return say(
        "Something went wrong on my side. /bouts shows where things stand, and /privacy says "
        "whom to tell."
    )


async def report(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError):
        error = error.__cause__ or error
    if isinstance(error, WhichKnight):
        error = questions.as_choice(interaction, error)
    if isinstance(error, NeedsConfirmation | NeedsChoice):
        try:
            await questions.ask(interaction, error)
            return
        except Exception as failure:
            error = failure
    if not isinstance(error, Refusal):
        with suppress(sqlite3.OperationalError):  # The next start announces it.
            await questions.announce_if_saved(interaction)
    with suppress(discord.HTTPException, *NETWORK_FAULTS):  # The interaction may have expired.
        if isinstance(error, StalePrompt):
            await show_seat(interaction, error.current, note=str(error))
            await _give_back_answers(interaction)
        else:
            await _give_back_answers(interaction)  # First, or they push the reason off the screen.
            await reply(interaction, explain(error))


async def _give_back_answers(interaction: Interaction) -> None:
    if "command" not in request_of(interaction):
        for answer in form_answers(interaction).values():
            for card in copyable_cards(str(answer)):
                await reply(interaction, card)
