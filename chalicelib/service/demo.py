"""The club of `bunco serve --demo`: a year of evenings played with dice, and recorded as real ones are."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from chalicelib.club.club import ClubSettings
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.periods import Season
from chalicelib.club.rounds import FIRST
from chalicelib.club.seats import seating
from chalicelib.game.prize_list import Prize
from chalicelib.game.rules import HouseRules
from chalicelib.game.simulate import play_round
from chalicelib.service.access.keys import NewScorerKey, issue_scorer_key
from chalicelib.service.access.sharing import member_link_key
from chalicelib.service.clubs.lifecycle import create_club
from chalicelib.service.clubs.seasons import put_season
from chalicelib.service.context import COMMAND_LINE, Caller, Context
from chalicelib.service.evenings.evenings import edit_evening, put_evening
from chalicelib.service.money.dues import NewDues, existing_dues, put_dues
from chalicelib.service.money.entries import NewEntry, put_entry
from chalicelib.service.money.owing import Payment, settle
from chalicelib.service.money.paid import mark_all_paid
from chalicelib.service.play.results import record_round
from chalicelib.service.play.traveller import Traveller, hand_over_traveller
from chalicelib.service.roster.people import add_people
from chalicelib.service.roster.players import NewPlayer
from chalicelib.service.schedule.replies import reply
from chalicelib.service.standings.recompute import rebuild

MEMBERS = (
    "Ann Whitlock, Bea Okafor, Carmen Ruiz, Dottie Lindqvist, Elaine Cho, Fran O'Malley, Gloria Tibbs, "
    "Hazel Moreau, Inés Navarro, Joyce Kowalski, Kiran Patel, Lou Abernathy"
)
SUBS = "Marge Dunleavy, Nell Fontaine, Opal Reyes"
RULES = HouseRules(
    buy_in_cents=600,
    prizes=[
        Prize(category="most_buncos", cents=2000),
        Prize(category="most_wins", cents=1500),
        Prize(category="most_losses", cents=1000),
        Prize(category="traveller", cents=1000),
    ],
)
SETTINGS = ClubSettings(
    name="Maple Street Rollers (demo)", timezone="America/Chicago", public=True, rules=RULES
)


@dataclass(frozen=True)
class Demo:
    organiser_key: str
    tonight: str
    scorer_key: str
    member_key: str | None


def seed_demo(context: Context, club_id: str, seed: int = 21) -> Demo:
    dice = Random(seed)
    key = create_club(replace(context, caller=COMMAND_LINE), club_id, SETTINGS).organiser_key
    context = replace(context.afresh().in_club(club_id), caller=Caller("organiser", "the demo", key))
    names = f"{MEMBERS}, {SUBS}".split(", ")
    people = [with_contacts(name, number) for number, name in enumerate(names)]
    members = [p.id for p in add_people(context, people[:12])]
    subs = [p.id for p in add_people(context, [person.but(status="sub") for person in people[12:]])]
    today = context.today()
    days = [day for day in second_thursdays(today, range(-12, 1)) if day < today][-12:]
    put_season(context, "this-season", Season(name="Season 8", start=days[0].replace(day=1), end=today))
    # A finished season, for awards night.
    put_season(context, "first-half", Season(name="First half", start=days[0].replace(day=1), end=days[5]))
    for turn, day in enumerate(days):
        away = dice.choice((0, 1, 1, 2))
        came = dice.sample(members, 12 - away) + dice.sample(subs, dice.randint(0, away))
        host = next(member for member in members[turn:] + members if member in came)
        play_evening(context, str(day), EveningDetails(date=day, players=came, host=host), 18, dice)
        edit_evening(context, str(day), EveningDetails(closed=True))
    play_evening(context, str(today), EveningDetails(date=today, players=dice.sample(members, 11)), 8, dice)
    keep_books(context, days, members)
    plan_year(context, members, subs)
    rebuild(context)
    return Demo(
        key, str(today), issue_scorer_key(context, str(today), NewScorerKey()).key, member_link_key(context)
    )


def play_evening(
    context: Context, evening_id: str, details: EveningDetails, rounds: int, dice: Random
) -> None:
    rules = put_evening(context, evening_id, details).value.rules
    place = FIRST
    for _ in range(rounds):
        reports = play_round(seating(context.night(evening_id), place) or [], rules, place.round, dice)
        record_round(context, evening_id, place, reports)
        place = place.after(rules)
    traveller = context.evening(evening_id).traveller
    hand_over_traveller(context, evening_id, Traveller(player=traveller))  # settles any doubt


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


def keep_books(context: Context, days: list[date], members: list[str]) -> None:
    for day in days:
        mark_all_paid(context, str(day), context.evening(str(day)).players)
    tonight = str(context.today())
    mark_all_paid(context, tonight, context.evening(tonight).players[2:])
    put_dues(context, "this-season", NewDues(cents=2000))
    for member in members[2:]:
        _pay_dues(context, "this-season", member)
    put_entry(context, "raffle", NewEntry(kind="income", cents=4500, date=days[-2], text="Pie raffle"))
    put_entry(
        context, "dice", NewEntry(kind="spending", cents=1899, date=days[-1], text="New dice and a bell")
    )


def _pay_dues(context: Context, period_id: str, player: str) -> None:
    owed = existing_dues(context, period_id).cents
    settle(context, Payment(kind="dues", period=period_id, player=player, owed=owed))
