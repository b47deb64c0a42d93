"""A simulated club: a year of evenings played with dice, recorded as real ones are."""

from dataclasses import dataclass, replace
from random import Random

from chalicelib.club.club import ClubSettings
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.periods import Season
from chalicelib.club.places import FIRST
from chalicelib.club.seats import seating
from chalicelib.game.prize_list import Prize
from chalicelib.game.rules import HouseRules
from chalicelib.game.simulate import play_round
from chalicelib.service.access.keys import NewScorerKey, issue_scorer_key
from chalicelib.service.access.sharing import member_link_key
from chalicelib.service.clubs.lifecycle import create_club
from chalicelib.service.clubs.seasons import put_season
from chalicelib.service.context import Caller, Context
from chalicelib.service.demo.books import keep_books
from chalicelib.service.demo.plans import plan_year, second_thursdays, with_contacts
from chalicelib.service.evenings.evenings import edit_evening, put_evening
from chalicelib.service.roster.people import add_people
from chalicelib.service.scoring.results import record_round
from chalicelib.service.scoring.traveller import Traveller, hand_over_traveller
from chalicelib.service.standings.recompute import rebuild

MEMBERS = (
    "Ann Whitlock, Bea Okafor, Carmen Ruiz, Dottie Lindqvist, Elaine Cho, Fran O'Malley, Gloria Tibbs, "
    "Hazel Moreau, Inés Navarro, Joyce Kowalski, Kiran Patel, Lou Abernathy"
)
SUBS = "Marge Dunleavy, Nell Fontaine, Opal Reyes"
RULES = HouseRules(
    buy_in_cents=600,
    prizes=[
        Prize(category="most_buncos", cents=2500),
        Prize(category="most_wins", cents=2000),
        Prize(category="most_losses", cents=1500),
        Prize(category="traveller", cents=1200),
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
    dice, key = Random(seed), create_club(context, club_id, SETTINGS).organiser_key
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
