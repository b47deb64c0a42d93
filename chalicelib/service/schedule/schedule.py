"""Plan a year of nights from a rule, add one, or take a schedule back."""

from datetime import date as Date
from typing import Annotated

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import SeatCount, Time
from chalicelib.club.periods import MAX_NIGHTS, Day, check_room, dates_of, periods_holding
from chalicelib.core.model import Flag, Id, Model
from chalicelib.core.versions import etag_of
from chalicelib.core.wording import spoken
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import free_id
from chalicelib.service.facts import NightPlanned, NightUnplanned


class Schedule(Model):
    rule: str = Field(max_length=200, description="An iCalendar rule, such as FREQ=MONTHLY;BYDAY=2TU.")
    start: Day
    end: Day
    time: Time | None = None
    seats: SeatCount | None = None
    hosts: Annotated[list[Id], Field(max_length=MAX_NIGHTS)] = Field([], description="They take turns.")
    preview: Flag = Field(False, description="Answer, but store nothing.")


class ScheduledNight(Model):
    id: str
    date: Date
    host: str | None


class Scheduled(Model):
    id: str = Field(description="For the undo. The same schedule has the same id.")
    evenings: list[ScheduledNight] = Field(description="With those that were there already, as they are now.")
    skipped: list[str] = Field(description="Months that have no such day, such as 2027-02.")
    warnings: list[str]


class ScheduleId(Model):
    id: Id


class Unscheduled(Model):
    removed: list[str]
    kept: list[str] = Field(description="Nights that have been changed or opened since.")


@act
def make_schedule(context: Context, wanted: Schedule) -> Scheduled:
    dates, hosts = dates_of(wanted.rule, wanted.start, wanted.end), _hosts(context, wanted.hosts)
    schedule_id = etag_of(wanted.but(preview=False)).strip('"')
    stored = context.stored_evenings()
    blank = Evening(date=wanted.start, rules=context.club.settings.rules, is_planned=True)
    blank = blank.but(time=wanted.time, seats=wanted.seats, schedule=schedule_id, changed_at=context.now())
    warnings = [f"{month:%B %Y} has no such day, so it has no night." for month in dates.skipped]
    nights: dict[str, Evening] = {}
    for turn, day in enumerate(dates.days):
        evening_id = _standing_for(day, stored)
        if evening_id is None:
            nights[free_id(day, stored)] = blank.but(date=day, host=hosts[turn % len(hosts)])
            continue
        evening = stored[evening_id]
        warnings += _left_alone(day, evening, schedule_id)
        if not evening.deleted_at:
            nights[evening_id] = evening
    new = {evening_id: night for evening_id, night in nights.items() if evening_id not in stored}
    days = [evening.date for evening in (stored | new).values() if not evening.deleted_at]
    check_room(periods_holding(dates.days, context.club.seasons), days, "end")
    if not wanted.preview:
        announce_each(context, [NightPlanned(evening=i, night=night) for i, night in new.items()])
    return Scheduled(
        id=schedule_id,
        evenings=[ScheduledNight(id=i, date=night.date, host=night.host) for i, night in nights.items()],
        skipped=[f"{month:%Y-%m}" for month in dates.skipped],
        warnings=warnings,
    )


@act
def undo_schedule(context: Context, schedule_id: str) -> Unscheduled:
    """Its nights are deleted, so each can be brought back, and their dates can be planned again."""
    made = {i: night for i, night in context.evenings().items() if night.schedule == schedule_id}
    removed = [evening_id for evening_id, night in made.items() if _is_as_planned(night)]
    announce_each(context, [NightUnplanned(evening=evening_id) for evening_id in removed])
    return Unscheduled(removed=removed, kept=[evening_id for evening_id in made if evening_id not in removed])


def add_planned_night(context: Context, fact: NightPlanned) -> None:
    if context.find_evening(fact.evening) is None:
        context.save_evening(fact.evening, fact.night)


def remove_planned_night(context: Context, fact: NightUnplanned) -> None:
    night = context.evening(fact.evening)
    if _is_as_planned(night):
        context.save_evening(fact.evening, night.but(deleted_at=context.now(), schedule=None))


def _is_as_planned(night: Evening) -> bool:
    return night.is_planned and not night.sequence


def _hosts(context: Context, hosts: list[str]) -> list[str | None]:
    return [context.real_person(host, "hosts") for host in hosts] or [None]


def _standing_for(day: Date, stored: dict[str, Evening]) -> str | None:
    """The evening on that date, or else one that she has moved away from it or deleted."""
    for evening_id, evening in stored.items():
        if evening.date == day and not evening.deleted_at:
            return evening_id
    for evening_id, evening in stored.items():
        was_on_it = day == evening.date or day in evening.former_dates
        if was_on_it and (evening.schedule or not evening.deleted_at):
            return evening_id
    return None


def _left_alone(day: Date, evening: Evening, schedule_id: str) -> list[str]:
    if evening.deleted_at:
        return [f"The night of {spoken(day)} was deleted, and stays so. All evenings can bring it back."]
    if evening.date != day:
        return [f"The night of {spoken(day)} was moved to {spoken(evening.date)}, and stays there."]
    if evening.cancelled:
        return [f"The night of {spoken(day)} stays cancelled."]
    if evening.schedule != schedule_id:
        return [f"{spoken(day)} has an evening already, which keeps its own time, seats and hostess."]
    return []
