"""Change many planned nights at once. Each keeps its id, and what it was before, for the undo."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date as Date
from itertools import product

from pydantic import Field

from chalicelib.club.evening import Evening, Replanned
from chalicelib.club.evening_details import SeatCount
from chalicelib.core.model import Model
from chalicelib.core.wording import counted, spoken
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.facts import Fact, NightReplanned
from chalicelib.service.schedule.replies import seat_queue


def planned_nights(context: Context, start: Date = Date.min, end: Date = Date.max) -> dict[str, Evening]:
    """The nights that are still to come, with those that only a schedule has cancelled."""
    return {
        evening_id: night
        for evening_id, night in context.evenings(max(start, context.today()), end).items()
        if night.is_planned and not night.fundraiser
        if not night.cancelled or (night.replanned and night.replanned.after.cancelled)
    }


def is_one_off(night: Evening) -> bool:
    """Such as a spring lunch, which is no night of the club's round."""
    return bool(night.title) and not night.schedule


def pair_with_days(
    nights: dict[str, Evening], spare: dict[str, Evening], days: list[Date]
) -> dict[Date, tuple[str, Date]]:
    """For each day that gets a night: its id and its date. One that was moved by hand stays there.

    A `spare` night is taken only on its own date.
    """
    paired: dict[Date, tuple[str, Date]] = {}
    unpaired = nights | spare

    def pair(day: Date, evening_id: str, on: Date) -> None:
        if day in days and day not in paired and evening_id in unpaired:
            paired[day] = evening_id, on
            del unpaired[evening_id]

    for evening_id, night in (nights | spare).items():
        pair(night.date, evening_id, night.date)
    for evening_id, night in nights.items():
        pair(night.planned_for or night.moved_from or night.date, evening_id, night.date)
    open_days = [day for day in days if day not in paired]
    moving = sorted((each for each in nights if each in unpaired), key=lambda each: nights[each].date)
    choices = list(zip(open_days, moving, strict=False))
    if len(open_days) != len(moving):
        choices = sorted(product(open_days, moving), key=lambda each: abs(each[0] - nights[each[1]].date))
    for day, evening_id in choices:
        pair(day, evening_id, day)
    return paired


def with_hostesses(
    context: Context, nights: dict[str, Evening], hosts: dict[str, str | None]
) -> tuple[dict[str, Evening], list[str]]:
    """Each takes along the place and the note of a night that she gives up. Also gives what is lost."""
    person = context.merges.person_if_any
    changing = {i: nights[i] for i, host in hosts.items() if host != person(nights[i].host)}
    given_up, hosted = [night for night in changing.values() if night.host], {}
    for evening_id, night in changing.items():
        hers = next((each for each in given_up if person(each.host) == hosts[evening_id]), None)
        hosted[evening_id] = night.hosted_as(hers) if hers else night.hosted_by(hosts[evening_id])
        given_up = [each for each in given_up if each is not hers]
    warnings = [
        f"The place and the note of {spoken(night.date)} are cleared, since its hostess changes."
        for night in given_up
        if night.place or night.note
    ]
    ending = [night for evening_id, night in changing.items() if night.keys != hosted[evening_id].keys]
    return nights | hosted, warnings + [
        f"The hostess’s link for {spoken(night.date)} ends." for night in ending
    ]


def replanned(evening_id: str, old: Evening, new: Evening, schedule_id: str) -> list[Fact]:
    if new.plans.but(planned_for=None) == old.plans.but(planned_for=None):
        return []
    change = Replanned(by=schedule_id, before=old.plans, after=new.plans)
    return [NightReplanned(evening=evening_id, change=change)]


def change_planned_night(context: Context, fact: NightReplanned) -> None:
    night = context.evening(fact.evening)
    if night.is_planned and night.plans == fact.change.before:
        context.save_evening(fact.evening, night.replanning(fact.change.after).but(replanned=fact.change))


class MoreSeats(Model):
    seats: SeatCount


class SeatsAdded(Model):
    id: str = Field(description="For the undo, as a schedule's.")
    nights: int


class Crowding(Model):
    """Coming nights that have fewer seats than the club has members."""

    evenings: list[str]
    seats: int = Field(description="Whole tables for all the members.")
    warnings: list[str]


def read_crowding(context: Context) -> Crowding:
    members = len(context.roster.members(context.merges))
    crowded = _crowded(context, planned_nights(context))
    return Crowding(
        evenings=list(crowded), seats=members + -members % 4, warnings=seat_warnings(context, crowded)
    )


@act
def add_seats(context: Context, wanted: MoreSeats) -> SeatsAdded:
    facts: list[Fact] = []
    for evening_id, night in _crowded(context, planned_nights(context)).items():
        more = night.but(seats=max(wanted.seats, night.seats or 0))
        facts += replanned(evening_id, night, more, f"seats{wanted.seats}")
    announce_each(context, facts)
    return SeatsAdded(id=f"seats{wanted.seats}", nights=len(facts))


def seat_warnings(context: Context, nights: dict[str, Evening]) -> list[str]:
    """`nights` are as they are about to be."""
    warnings = []
    if crowded := _crowded(context, nights):
        members, (first_id, first) = len(context.roster.members(context.merges)), next(iter(crowded.items()))
        warnings.append(
            f"The club has {members} members, and there are {first.seats} seats on "
            f"{counted(len(crowded), 'night')}. Only the hostess’s seat is kept: the first to say In play."
        )
        if context.find_evening(first_id) and (silent := _without_seat(context, first_id, first)):
            warnings.append(f"No seat is kept on {spoken(first.date)} for {_names(context, silent)}.")
    for evening_id, night in nights.items():
        before = context.find_evening(evening_id)
        if before and (before.date, before.is_planned) == (night.date, True) and before.seats != night.seats:
            seats = seat_queue(context, evening_id)
            if losing := set(seats.seated) - set(replace(seats, limit=night.seats).seated):
                warnings.append(f"On {spoken(night.date)}, {_names(context, losing)} would have to wait.")
    return warnings


def _crowded(context: Context, nights: dict[str, Evening]) -> dict[str, Evening]:
    members = len(context.roster.members(context.merges))
    return {
        evening_id: night
        for evening_id, night in nights.items()
        if night.is_planned
        and not (night.cancelled or night.fundraiser)
        and (night.seats or members) < members
    }


def _without_seat(context: Context, evening_id: str, night: Evening) -> list[str]:
    seats = seat_queue(context, evening_id)
    seats = replace(seats, replies=seats.replies.after(night.moves), limit=night.seats, host=night.host)
    return [person for person in seats.silent + seats.waiting if person not in seats.holding]


def _names(context: Context, people: Iterable[str]) -> str:
    return ", ".join(each.name for each in context.by_name(people))
