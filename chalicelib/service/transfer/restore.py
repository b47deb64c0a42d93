"""Restore a backup as a new life of a club. The club stays shut until all of it is there."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from chalicelib.club.club import Club
from chalicelib.club.roster import Player, Roster
from chalicelib.core.errors import Conflict, NotFound
from chalicelib.service.clubs.lifecycle import begin_life, new_epoch
from chalicelib.service.context import Context
from chalicelib.service.standings.recompute import rebuild
from chalicelib.service.transfer.backup import back_up
from chalicelib.service.transfer.backup_file import Backup, Saved
from chalicelib.store import kinds, lives
from chalicelib.store.protocol import Outdated

ABANDONED_AFTER = timedelta(minutes=15)
IN_USE = ("open", "replacing")


def restore(context: Context, club_id: str, backup: Backup) -> Context:
    """Never overwrites a club. A restore that was cut short goes on when it is run again."""

    def may_take_over(stored: Club) -> bool:
        began = stored.restored_at
        abandoned = began is None or context.clock() - began > ABANDONED_AFTER
        return stored.state == "deleting" or (stored.state == "restoring" and abandoned)

    backup = _checked(backup)
    return _fill(_claim(context, club_id, backup, may_take_over), backup)


def replace(context: Context, club_id: str, backup: Backup, keep: Callable[[bytes], None]) -> Context:
    """`keep` is first given a backup of the club that goes, with every result that was acknowledged."""
    backup = _checked(backup)
    old = context.afresh().in_club(club_id)
    stored = old.read(kinds.club(club_id))
    if stored is None or stored.state not in IN_USE:
        return _fill(_claim(context, club_id, backup, lambda club: club.state not in IN_USE), backup)
    turn = new_epoch()  # tells this run from another that is replacing the same club
    try:
        _shut(old, turn)
        keep(back_up(old.afresh()))
        new = _claim(context, club_id, backup, lambda club: _is_shut_by(club, turn))
    except BaseException:
        _reopen(old.afresh(), turn)
        raise
    return _fill(new, backup)


def _checked(backup: Backup) -> Backup:
    """A player whose name is lost gets a placeholder, so that her results are not lost too."""
    from chalicelib.service.transfer.soundness import check_sound  # kept out of a cold start

    lost = sorted(check_sound(backup))
    if not lost:
        return backup
    roster = backup.of_kind(kinds.ROSTER).get("") or Roster()
    for number, player_id in enumerate(lost, 1):
        roster = roster.keeping({player_id: Player(name=f"Unknown player {number}")})
    others = [saved for saved in backup.facts if saved.kind is not kinds.ROSTER]
    return Backup(backup.id, backup.digest, backup.club, [Saved(kinds.ROSTER, "", "", roster), *others])


def _shut(context: Context, turn: str) -> None:
    def shut(stored: Club | None) -> Club:
        club = context.existing(stored)
        if club.state not in IN_USE:
            raise Conflict(f"The club {context.club_id} is being deleted. Run the restore again.", "id")
        return club.but(state="replacing", restored_from=turn)

    context.docs.update(kinds.club(context.club_id), shut)
    lives.wait_for_writers(context.docs)


def _is_shut_by(club: Club, turn: str) -> bool:
    return (club.state, club.restored_from) == ("replacing", turn)


def _reopen(context: Context, turn: str) -> None:
    def reopen(stored: Club | None) -> Club:
        club = context.existing(stored)
        return club.but(state="open") if _is_shut_by(club, turn) else club

    with suppress(NotFound):
        context.docs.update(kinds.club(context.club_id), reopen)


def _claim(context: Context, club_id: str, backup: Backup, may_take_over: Callable[[Club], bool]) -> Context:
    def claim(stored: Club | None) -> Club:
        if stored is None:
            return club
        if (stored.state, stored.restored_from) == ("restoring", backup.digest):
            return stored
        if may_take_over(stored):
            return club
        if stored.state == "restoring":
            raise Conflict(
                f"Another backup is being restored as {club_id}. Nothing was changed. "
                "If that was cut short, send it again, or wait a quarter of an hour.",
                "id",
            )
        raise Conflict(f"A club with the id {club_id} exists already. Nothing was changed.", "id")

    club = backup.club.but(
        epoch=new_epoch(),
        bare_keys=False,
        state="restoring",
        restored_from=backup.digest,
        restored_at=context.stamp().at,
    )
    return begin_life(context, club_id, claim)


def _fill(context: Context, backup: Backup) -> Context:
    def open_up(club: Club) -> Club:
        if club.state == "deleting":
            raise NotFound("The club is being deleted.")
        return club.but(state="open")

    try:
        if _put_facts(context, backup):
            rebuild(context)
        context.change_club(open_up)
    except NotFound:
        raise Conflict(
            f"Someone else has just deleted or replaced the club {context.club_id}.", "id"
        ) from None
    lives.sweep(context.docs, context.club_id)
    return context.afresh()


def _put_facts(context: Context, backup: Backup) -> bool:
    """False if another run of the same restore has finished first."""
    refs = [saved.ref(context.life) for saved in backup.facts]
    context.docs.fetch(*refs)
    for ref, saved in zip(refs, backup.facts, strict=True):
        if context.docs.revision(ref) is None:
            # Only where nothing is: what is there came from the same backup, or has been edited since.
            with suppress(Outdated):
                context.docs.put(ref, saved.document, None)
            if context.existing(lives.club_after_put(context.docs, context.life, ref)).state != "restoring":
                return False
    return True
