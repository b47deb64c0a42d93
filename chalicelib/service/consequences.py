"""What follows from each fact, and who does each job. It stands above the subjects, and ties them up."""

from collections.abc import Callable
from typing import Any

from chalicelib.service.access.keys import end_personal_keys, remove_revoked_keys
from chalicelib.service.acts import announce_rest
from chalicelib.service.backups.restore import fill_from_backup, fill_from_older_format
from chalicelib.service.clubs.lifecycle import sweep_generation
from chalicelib.service.context import Caller, Clock, Context, Wiring, utc_now
from chalicelib.service.evenings.evenings import pass_rules_on, take_over_rules
from chalicelib.service.evenings.states import hold_evening
from chalicelib.service.facts import (
    BooksWritten,
    BuyInsNotPaid,
    BuyInsPaid,
    CurrencyChanged,
    DeletedFromEvening,
    EveningEdited,
    EveningHandedBack,
    Fact,
    HostessChanged,
    KeysRevoked,
    LeftNight,
    NightPlanned,
    NightReplanned,
    NightUnplanned,
    PlayersDeleted,
    PlayersErased,
    PlayersLeft,
    PlayersMerged,
    RollOffsHeld,
    RoundWritten,
    RulesChanged,
    RulesPassedOn,
    ScoresHandedBack,
    ScoresWritten,
    SignChanged,
    WinnersMayHaveChanged,
)
from chalicelib.service.imports.imports import write_import
from chalicelib.service.imports.undo import take_import_back
from chalicelib.service.money.carrying import amend
from chalicelib.service.money.cash import follow_merge, follow_winners
from chalicelib.service.money.closing import pay_out_at_closing, pay_out_late_scores
from chalicelib.service.money.entries import follow_currency, take_new_sign
from chalicelib.service.money.paid import mark_buy_ins, unmark_buy_ins
from chalicelib.service.money.prizes import note_who_rolled_off
from chalicelib.service.play.cards import follow_games
from chalicelib.service.play.traveller import move_traveller
from chalicelib.service.play.writing import (
    forget_seats_of_deleted,
    hand_scores_back,
    keep_later_seats,
    keep_seats_as_they_were,
)
from chalicelib.service.roster.contacts import forget_contacts
from chalicelib.service.roster.deleting import forget_unticked, forget_unticked_on
from chalicelib.service.roster.erasing import begin_erasing, erase_everywhere
from chalicelib.service.roster.merges import hand_evening_back
from chalicelib.service.schedule.feed import reissue_calendar
from chalicelib.service.schedule.leaving import keep_hostess_current, leave_night, leave_nights
from chalicelib.service.schedule.replanning import change_planned_night
from chalicelib.service.schedule.schedule import add_planned_night, remove_planned_night
from chalicelib.store import kinds
from chalicelib.store.documents import Documents

CONSEQUENCES: dict[type[Fact], list[Callable[[Context, Any], None]]] = {
    RulesChanged: [pass_rules_on],
    PlayersLeft: [end_personal_keys, leave_nights],
    PlayersErased: [forget_contacts, begin_erasing],
    PlayersDeleted: [forget_contacts, end_personal_keys, forget_unticked],
    PlayersMerged: [follow_merge],
    CurrencyChanged: [follow_currency],
    BooksWritten: [amend],
    HostessChanged: [reissue_calendar],
    EveningEdited: [keep_seats_as_they_were, follow_games, pay_out_at_closing, keep_hostess_current],
    RollOffsHeld: [note_who_rolled_off],
    RoundWritten: [keep_later_seats, move_traveller],
    ScoresWritten: [hold_evening, pay_out_late_scores],
    # One evening's share of an act that reaches many.
    NightPlanned: [add_planned_night],
    NightUnplanned: [remove_planned_night],
    RulesPassedOn: [take_over_rules],
    KeysRevoked: [remove_revoked_keys],
    NightReplanned: [change_planned_night],
    LeftNight: [leave_night],
    DeletedFromEvening: [forget_unticked_on, forget_seats_of_deleted],
    EveningHandedBack: [hand_evening_back],
    BuyInsPaid: [mark_buy_ins],
    BuyInsNotPaid: [unmark_buy_ins],
    WinnersMayHaveChanged: [follow_winners],
    SignChanged: [take_new_sign],
    ScoresHandedBack: [hand_scores_back],
}

WIRING = Wiring(
    consequences=CONSEQUENCES,
    workers={
        "import": write_import,
        "undo": take_import_back,
        "restore": fill_from_backup,
        "upgrade": fill_from_older_format,
        "sweep": sweep_generation,
        "erasure": erase_everywhere,
        "consequences": announce_rest,
    },
)


def outside_clubs(docs: Documents, caller: Caller, clock: Clock = utc_now) -> Context:
    return Context(docs, kinds.NO_CLUB, caller, WIRING, clock)
