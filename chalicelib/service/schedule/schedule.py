"""Plan a year of nights from a rule, plan the rest of it again, or take a schedule back."""

from collections.abc import Iterator
from datetime import date as Date
from datetime import timedelta
from itertools import cycle
from statistics import mode
from typing import Annotated

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import SeatCount, Time
from chalicelib.club.periods import MAX_NIGHTS, Day, check_room, dates_of, periods_holding
from chalicelib.core.errors import Impossible
from chalicelib.core.model import Flag, Id, Model
from chalicelib.core.versions import etag_of
from chalicelib.core.wording import counted, spoken
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import check_may_host, free_id
from chalicelib.service.facts import Fact, NightPlanned, NightUnplanned
from chalicelib.service.schedule.replanning import (
    is_one_off,
    pair_with_days,
    planned_nights,
    replanned,
    seat_warnings,
    with_hostesses,
)
from chalicelib.service.schedule.replies import stored_replies
from chalicelib.store import kinds

MOVED_AT_MOST = timedelta(days=92)


class Schedule(Model):
    rule: str = Field(max_length=200, description="An iCalendar rule, such as FREQ=MONTHLY;BYDAY=2TU.")
    start: Day
    end: Day
    time: Time | None = None
    seats: SeatCount | None = None
    hosts: Annotated[list[Id], Field(max_length=MAX_NIGHTS)] = Field([], description="They take turns.")
    hostesses: dict[Day, Id | None] = Field(
        {}, max_length=MAX_NIGHTS, description="By date, in place of whose turn it is. Null leaves it open."
    )
    replace: Flag = Field(
        False,
        description="The planned nights from `start` to `end` move to the new dates, and any left over are "
        "cancelled. They keep their ids, and their time, seats and hostesses unless those are sent.",
    )
    preview: Flag = Field(False, description="Answer, but store nothing.")


class ScheduledNight(Model):
    id: str
    date: Date
    host: str | None
    # For the preview page. The answer leaves them out, so that a repeat answers the same.
    day: Date = Field(exclude=True)  # the rule's, which she may have moved it away from
    moved_from: Date | None = Field(exclude=True)
    stays: bool = Field(exclude=True)  # it was there already, and is left alone


class Scheduled(Model):
    id: str = Field(description="For the undo. The same schedule has the same id.")
    evenings: list[ScheduledNight] = Field(description="With those that were there already, as they are now.")
    cancelled: list[ScheduledNight] = Field(description="With `replace`: the nights that are left over.")
    skipped: list[str] = Field(description="Months that have no such day, such as 2027-02.")
    warnings: list[str]


class ScheduleId(Model):
    id: Id


class Unscheduled(Model):
    removed: list[str]
    restored: list[str] = Field(description="Nights that it had moved, changed or cancelled.")
    kept: list[str] = Field(description="Nights that have been changed, opened or replied to since.")


@act
def make_schedule(context: Context, wanted: Schedule) -> Scheduled:
    dates, stored = dates_of(wanted.rule, wanted.start, wanted.end), _around(context, wanted.start)
    days = [day for day in dates.days if day >= context.today() or not wanted.replace]
    hosts, schedule_id = _hosts(context, wanted, days), _id_of(wanted)
    planned = planned_nights(context, wanted.start, wanted.end)
    moving = {
        i: night
        for i, night in planned.items()
        if wanted.replace and (night.date in days or not is_one_off(night))
    }
    warnings = [f"{month:%B %Y} has no such day, so it has no night." for month in dates.skipped]
    found = _nights_for(context, wanted, days, moving)
    nights, day_of = {}, {}
    for day in days:
        evening_id, on = found.get(day) or (free_id(day, context.register.evenings), day)
        if evening_id in moving:
            sent = {name: value for name, value in wanted.given().items() if name in ("time", "seats")}
            night = moving[evening_id].on(on).but(**sent, cancelled=False, planned_for=day)
        elif evening_id in stored:
            night = stored[evening_id]
            warnings += _left_alone(day, night, schedule_id)
        else:
            night = _new_night(context, wanted, day, moving)
        if not night.deleted_at:
            nights[evening_id], day_of[evening_id] = night, day
    staying = stored.keys() - moving.keys()
    nights, lost = with_hostesses(
        context, nights, {i: hosts[day] for i, day in day_of.items() if day in hosts and i not in staying}
    )
    left_over = {
        i: night.but(cancelled=True) for i, night in moving.items() if i not in nights and not night.cancelled
    }
    held = context.register.days() | {i: night.date for i, night in nights.items()}
    check_room(periods_holding(days, context.club.seasons), list(held.values()), "end")
    warnings += lost + ([] if wanted.replace else _beside(planned, nights)) + seat_warnings(context, nights)
    if not wanted.preview:
        announce_each(context, list(_changes(stored, nights | left_over, schedule_id)))
    return Scheduled(
        id=schedule_id,
        evenings=[
            _scheduled(day_of[i], i, night, stored.get(i), i in staying) for i, night in nights.items()
        ],
        cancelled=[_scheduled(night.date, i, night, night, stays=False) for i, night in left_over.items()],
        skipped=[f"{month:%Y-%m}" for month in dates.skipped],
        warnings=warnings,
    )


def _around(context: Context, start: Date) -> dict[str, Evening]:
    """All that a schedule from `start` may have to do with: not the nights that were finished long before."""
    return context.evenings_where(lambda filed: filed.state != "closed" or filed.day >= start - MOVED_AT_MOST)


def _nights_for(
    context: Context, wanted: Schedule, days: list[Date], moving: dict[str, Evening]
) -> dict[Date, tuple[str, Date]]:
    """The night that stands for each day, if one does, and the date that it is to have."""
    others = {i: evening for i, evening in _around(context, wanted.start).items() if i not in moving}
    taken = {evening.date: i for i, evening in others.items() if not evening.deleted_at}
    found = {day: (taken[day], day) for day in days if day in taken}
    if wanted.replace:
        # One that she has cancelled, deleted or opened keeps its turn, or a new night would take it.
        first = max(wanted.start, context.today())
        turns = {
            i: e
            for i, e in others.items()
            if e.schedule and first <= e.date <= wanted.end and (i, e.date) not in found.values()
        }
        live = {i: night for i, night in moving.items() if not night.cancelled}
        spare = {i: night for i, night in moving.items() if night.cancelled}
        return found | pair_with_days(live | turns, spare, [day for day in days if day not in found])
    return {day: (each, day) for day in days if (each := _standing_for(day, others))}


def _new_night(context: Context, wanted: Schedule, day: Date, others: dict[str, Evening]) -> Evening:
    """What is not sent is as most of the others have it."""
    night = Evening(date=day, rules=context.club.settings.rules, is_planned=True, changed_at=context.now())
    usual = {
        name: mode(getattr(each, name) for each in [*others.values(), night]) for name in ("time", "seats")
    }
    sent = {name: value for name, value in wanted.given().items() if name in usual}
    return night.but(**usual | sent, schedule=_id_of(wanted), planned_for=day)


def _changes(stored: dict[str, Evening], nights: dict[str, Evening], schedule_id: str) -> Iterator[Fact]:
    for evening_id, night in nights.items():
        if evening_id in stored:
            yield from replanned(evening_id, stored[evening_id], night, schedule_id)
        else:
            yield NightPlanned(evening=evening_id, night=night)


def _id_of(wanted: Schedule) -> str:
    """Nights keep it, so a field that is not used must not change it."""
    unused = {name for name in ("hostesses", "replace") if not getattr(wanted, name)}
    return etag_of(wanted.but(preview=False).model_dump(mode="json", exclude=unused)).strip('"')


def _hosts(context: Context, wanted: Schedule, days: list[Date]) -> dict[Date, str | None]:
    """Only for the dates of which the schedule says anything."""
    for field, players in (("hosts", wanted.hosts), ("hostesses", wanted.hostesses.values())):
        for player in filter(None, players):
            check_may_host(context, player, field)
    if strays := sorted(wanted.hostesses.keys() - set(days)):
        raise Impossible(f"{spoken(strays[0])} is not one of the schedule’s dates.", "hostesses")
    hosts = dict(zip(days, cycle(wanted.hosts), strict=False)) | wanted.hostesses
    return {day: context.merges.person_if_any(host) for day, host in hosts.items()}


def _scheduled(
    day: Date, evening_id: str, night: Evening, before: Evening | None, stays: bool
) -> ScheduledNight:
    moved_from = before.date if before and before.date != night.date else None
    return ScheduledNight(
        id=evening_id, date=night.date, host=night.host, day=day, moved_from=moved_from, stays=stays
    )


def _beside(planned: dict[str, Evening], nights: dict[str, Evening]) -> list[str]:
    others = [i for i, night in planned.items() if i not in nights and not night.cancelled]
    return [f"These come on top of {counted(len(others), 'night')} planned for that time."] if others else []


@act
def undo_schedule(context: Context, schedule_id: str) -> Unscheduled:
    """Nights that it made are deleted, so each can be brought back, and their dates can be planned again."""
    made = {
        i: night
        for i, night in _around(context, context.today()).items()
        if not night.deleted_at and schedule_id in (night.schedule, night.last_planned_by)
    }
    undone = [
        i for i, night in made.items() if night.last_planned_by == schedule_id and _is_as_planned(context, i)
    ]
    announce_each(context, [NightUnplanned(evening=evening_id) for evening_id in undone])
    return Unscheduled(
        removed=[evening_id for evening_id in undone if not made[evening_id].replanned],
        restored=[evening_id for evening_id in undone if made[evening_id].replanned],
        kept=[evening_id for evening_id in made if evening_id not in undone],
    )


def add_planned_night(context: Context, fact: NightPlanned) -> None:
    if context.find_evening(fact.evening) is None:
        context.save_evening(fact.evening, fact.night)


def remove_planned_night(context: Context, fact: NightUnplanned) -> None:
    night = context.evening(fact.evening)
    if not _is_as_planned(context, fact.evening):
        return
    context.unit.require(kinds.REPLIES.of(context.generation, fact.evening))  # one may be on its way
    if night.replanned:
        context.save_evening(fact.evening, night.replanning(night.replanned.before).but(replanned=None))
    else:
        context.save_evening(fact.evening, night.but(deleted_at=context.now(), schedule=None))


def _is_as_planned(context: Context, evening_id: str) -> bool:
    """And no member counts on it: she has answered for that date."""
    night, has_replies = context.evening(evening_id), bool(stored_replies(context, evening_id).queue)
    if change := night.replanned:
        has_moved = change.before.date != change.after.date
        can_move_back = not has_moved or (change.before.date >= context.today() and not has_replies)
        return night.is_planned and night.plans == change.after and can_move_back
    return night.is_planned and not night.sequence and not has_replies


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
    night = f"The night of {spoken(evening.date)}"
    if evening.deleted_at:
        return [f"{night} was deleted, and stays so. Nights can bring it back."]
    if day in evening.former_dates:
        return [f"The night of {spoken(day)} was moved to {spoken(evening.date)}, and stays there."]
    if evening.cancelled:
        return [f"{night} stays cancelled."]
    if evening.date != day:
        return [f"{night} has been opened, so it stays on that date."]
    if evening.schedule != schedule_id:
        return [f"{spoken(day)} has a night already, which keeps its own time, seats and hostess."]
    return []
