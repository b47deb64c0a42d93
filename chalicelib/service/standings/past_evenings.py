"""Evenings that were played, each with its hostess and those who topped it."""

from collections.abc import Sequence
from datetime import date

from pydantic import Field

from chalicelib.club.details import PlayedNight
from chalicelib.club.index import Listed
from chalicelib.club.leads import measured, top_of
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.service.standings.counting import played_between
from chalicelib.service.standings.race import Leading


class PastEvening(Model):
    id: str
    date: date
    hostess: Named | None = Field(description="For members and organisers only.")
    most_wins: Leading
    most_buncos: Leading
    most_losses: Leading


def past_evenings(
    context: Context, nights: Sequence[PlayedNight], listed: Sequence[Listed]
) -> list[PastEvening]:
    hosts = {}
    if context.caller.sees_private:
        hosts = {each.id: context.named(each.host) for each in listed if each.host}

    def leading(night: PlayedNight, measure: str) -> Leading:
        top = top_of(measured(context.roster.ranked(night.totals), measure))
        return Leading(value=top.value, players=context.by_name(top.players))

    return [
        PastEvening(
            id=night.evening,
            date=night.day,
            hostess=hosts.get(night.evening),
            most_wins=leading(night, "wins"),
            most_buncos=leading(night, "buncos"),
            most_losses=leading(night, "losses"),
        )
        for night in nights
    ]


def outcomes_of(context: Context, listed: Sequence[Listed]) -> dict[str, PastEvening]:
    """By id, for those that count in the standings and have results."""
    if not listed:
        return {}
    days = [each.date for each in listed]
    nights = played_between(context, min(days), max(days))
    return {each.id: each for each in past_evenings(context, nights, listed)}
