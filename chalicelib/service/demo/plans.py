"""The demo club between its nights: contacts, a year of hostesses, and replies for the next night."""

from datetime import date, timedelta

from chalicelib.club.evening_details import EveningDetails
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import put_evening
from chalicelib.service.roster.players import NewPlayer
from chalicelib.service.schedule.replies import reply

STREETS = ("Maple Street", "Linden Court", "Orchard Lane")
THEMES = {2: "Hearts and chocolate", 7: "Luau", 10: "Costumes", 12: "Ugly sweaters"}
OPEN_DATES = 2  # the last ones, for members to sign up for


def with_contacts(name: str, number: int) -> NewPlayer:
    """555-01xx and example.com are set aside for fiction."""
    return NewPlayer(
        name=name,
        phone=f"312-555-01{number:02}",
        email=f"{name.split()[0].lower().replace('é', 'e')}@example.com",
        address=_address(number),
    )


def plan_year(context: Context, members: list[str], subs: list[str]) -> None:
    today = context.today()
    days = [day for day in second_thursdays(today, range(13)) if day > today][:12]
    for number, day in enumerate(days):
        details = EveningDetails(date=day, time="19:00", seats=12, title=THEMES.get(day.month))
        if number < len(days) - OPEN_DATES:
            details = details.but(host=members[number], place=_address(number))
        put_evening(context, str(day), details)
    next_night = str(days[0])
    for member in members[:7]:
        reply(context, next_night, member, "in")
    reply(context, next_night, members[7], "out", subs[0])
    for member in members[8:10]:
        reply(context, next_night, member, "out")


def second_thursdays(today: date, months_ahead: range) -> list[date]:
    months = [divmod(today.year * 12 + today.month - 1 + ahead, 12) for ahead in months_ahead]
    eighths = [date(year, month + 1, 8) for year, month in months]
    return [day + timedelta((3 - day.weekday()) % 7) for day in eighths]


def _address(number: int) -> str:
    return f"{12 + 7 * number} {STREETS[number % len(STREETS)]}"
