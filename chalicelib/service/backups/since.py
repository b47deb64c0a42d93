"""What has been taken away since a backup was made stays away when that backup replaces the club."""

from dataclasses import replace
from typing import Any

from chalicelib.club.club import Club
from chalicelib.club.erasure import Erasure
from chalicelib.club.evening import Evening
from chalicelib.club.keys import PersonalKeys, tag_for
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Round
from chalicelib.service.access.links import personal_keys, personal_records
from chalicelib.service.backups.backup import Backup, Saved
from chalicelib.service.context import Context
from chalicelib.store import kinds
from chalicelib.store.protocol import Store


def as_things_stand(context: Context, backup: Backup) -> Backup:
    """`context` is the club that is being replaced. Another club's backup has nothing to learn from it."""
    if backup.club.created_at != context.club.created_at:
        return backup
    return with_present_access(context, _without_the_erased(context, backup))


def without_ended_keys(backup: Backup, store: Store) -> Backup:
    """For a club that is gone, and so cannot say which links still work."""
    ended = {*store.ended_keys(backup.id), *backup.ended_keys}

    def live(holder: Club | Evening | PersonalKeys) -> Any:
        return holder.but(keys=[record for record in holder.keys if record.id not in ended])

    facts = [
        saved._replace(document=live(saved.document))
        if isinstance(saved.document, Evening | PersonalKeys)
        else saved
        for saved in backup.facts
    ]
    return replace(backup, club=live(backup.club), facts=facts)


def _without_the_erased(context: Context, backup: Backup) -> Backup:
    roster, now = backup.of_kind(kinds.ROSTER).get("") or Roster(), context.roster
    erased = [each for each in roster.players if now.is_erased(each) and not roster.is_erased(each)]
    people = [each for each in erased if now.is_erased(context.merges.person(each))]
    erasure = Erasure.of(roster.but(players=now.players | roster.players), context.merges, erased).but(
        people=people
    )
    remembered = roster.but(erased=sorted(filter(now.is_erased, {*now.erased, *now.players})))
    facts = [Saved(kinds.ROSTER, "", "", remembered)]
    played = {saved.evening for saved in backup.facts if _shows_play(saved)}
    for saved in backup.facts:
        night = saved.document
        if (
            isinstance(night, Evening)
            and night.date >= context.today()
            and not (night.closed or saved.name in played)
        ):
            facts.append(saved._replace(document=night.passing_on(people, None)))
        elif saved.kind is not kinds.ROSTER:
            facts.append(saved)
    facts = [saved._replace(document=erasure.from_document(saved.document)) for saved in facts]
    return replace(backup, club=erasure.from_document(backup.club), facts=facts)


def _shows_play(saved: Saved) -> bool:
    return saved.document.has_begun if isinstance(saved.document, Round) else saved.kind is kinds.CARDS


def with_present_access(context: Context, backup: Backup) -> Backup:
    """So whoever was shut out stays out, and whoever has the club now is not locked out."""
    players = (backup.of_kind(kinds.ROSTER).get("") or Roster()).players
    facts = []
    for saved in backup.facts:
        if isinstance(saved.document, Evening):
            facts.append(saved._replace(document=_with_its_links(context, saved.name, saved.document)))
        elif saved.kind is not kinds.PERSONAL_KEYS:
            facts.append(saved)
    holders = {record.player for record in personal_records(context)}
    for player in (each for each in players if each in holders):
        hers = PersonalKeys(keys=personal_keys(context, player))
        facts.append(Saved(kinds.PERSONAL_KEYS, "", tag_for(player), hers))
    now = context.club
    settings = backup.club.settings.but(
        public=now.settings.public, initials_in_public=now.settings.initials_in_public
    )
    club = backup.club.but(keys=now.keys, settings=settings, books_shown=now.books_shown)
    return replace(backup, club=club, facts=facts)


def _with_its_links(context: Context, evening_id: str, evening: Evening) -> Evening:
    present = context.find_evening(evening_id)
    linked = evening.but(keys=present.live_keys(context.now()) if present else [])
    return linked if present and present.host == evening.host else linked.without_host_link()
