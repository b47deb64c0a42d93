"""Fill a new generation of a club, from a backup or an older format. It is shut until all is there."""

import math
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pydantic_core import from_json, to_json

from chalicelib.club.evening import Evening
from chalicelib.club.jobs import Job
from chalicelib.club.keys import KeyRecord
from chalicelib.club.merges import mentioned
from chalicelib.club.register import Register
from chalicelib.club.roster import Player, Roster
from chalicelib.core.errors import Conflict, Impossible, NotFound, Unavailable
from chalicelib.service import jobs
from chalicelib.service.access.links import Link, as_links
from chalicelib.service.acts import run
from chalicelib.service.backups.backup import Backup, Saved, back_up, digest_of, facts_in
from chalicelib.service.backups.since import as_things_stand, with_present_access, without_ended_keys
from chalicelib.service.clubs.desk import read_desk
from chalicelib.service.clubs.lifecycle import FILLING, begin_generation, end_generations
from chalicelib.service.context import Context
from chalicelib.service.standings.recompute import rebuilding
from chalicelib.store import generations, kinds
from chalicelib.store.addresses import Generation
from chalicelib.store.formats import Damaged, content_of
from chalicelib.store.older_clubs import read_whole, stored_club
from chalicelib.store.protocol import Outdated


class Filling(Unavailable):
    """The club is being restored or upgraded. Whoever asks for it helps the job along."""

    def __init__(self, job: Job) -> None:
        what = "upgraded for this version" if job.kind == "upgrade" else "restored from a backup"
        super().__init__(f"This club is being {what}. It opens in a moment.", done=job.done, total=job.total)


def restore(
    context: Context,
    club_id: str,
    backup: Backup,
    seconds: float = jobs.SLICE_SECONDS,
    new_key: KeyRecord | None = None,
) -> Context:
    """Never overwrites a club. A repeat goes on with the same restore. `new_key` is added to the backup's."""

    def claim(inside: Context) -> None:
        stored = inside.read(kinds.club(club_id))
        new_keys = [new_key] if new_key else []
        if stored is None or stored.state == "abandoned":
            _begin(inside, club_id, backup, new_keys)
        elif new_key and any(record.hashes == new_key.hashes for record in stored.keys):
            return
        elif stored.state != "restoring":
            raise Conflict(f"A club with the id {club_id} exists already. Nothing was changed.", "id")
        elif stored.restored_from != backup.digest:
            raise Conflict(f"Another backup is being restored as {club_id}. Nothing was changed.", "id")
        else:
            inside.unit.stage(kinds.club(club_id), stored.but(keys=stored.keys + new_keys))

    backup = without_ended_keys(_validated(backup), context.docs.store)
    run(context.afresh(), claim)
    return _carry_on(context, club_id, backup, seconds)


def restore_own(context: Context, backup: Backup) -> Context:
    """By an organiser. It brings no link back. Her own download of the club is her way back."""

    def check_downloaded(present: bytes) -> None:
        if has_begun and digest_of(present) != downloaded:
            raise Conflict(
                "Nothing was changed. First download a backup of the "
                "club as it is now, so that you can go back.",
                "file",
            )

    context = context.afresh()
    has_begun = bool(context.roster.players or context.register.evenings)
    downloaded = read_desk(context).backup_digest
    check_downloaded(back_up(context))  # and again once the club is shut, for a result that came meanwhile
    backup = with_present_access(context, backup)
    return replace_club(context, context.club_id, backup, check_downloaded, jobs.SLICE_SECONDS)


def replace_club(
    context: Context, club_id: str, backup: Backup, keep: Callable[[bytes], None], seconds: float = math.inf
) -> Context:
    """`keep` is first given a backup of the club that goes, with every result that was acknowledged."""

    def shut(inside: Context) -> None:
        inside.check_readable()
        inside.unit.stage(inside.club_ref, inside.club.but(state="replacing", restored_from=turn))

    def if_still_shut(work: Callable[[Context], object], inside: Context) -> None:
        if (inside.club.state, inside.club.restored_from) != ("replacing", turn):
            raise Conflict(f"Someone else is replacing the club {club_id}.", "id")
        work(inside)

    def reopen(inside: Context) -> None:
        inside.unit.stage(inside.club_ref, inside.club.but(state="open"))

    def begin(inside: Context) -> None:
        _begin(inside, club_id, as_things_stand(inside, backup), [])

    backup, old = (
        without_ended_keys(_validated(backup), context.docs.store),
        context.afresh().in_club(club_id),
    )
    stored = old.read(old.club_ref)
    if stored is None or stored.state in ("abandoned", "restoring"):
        run(old, lambda inside: _begin_unless_open(inside, backup))
        return _carry_on(context, club_id, backup, seconds)
    old = opened(old, math.inf)
    turn = secrets.token_hex(8)  # tells this run from another that is replacing the same club
    try:
        run(old, shut)
        generations.wait_for_writers(old.docs)
        keep(back_up(old.afresh()))
        run(old.afresh(), partial(if_still_shut, begin))
    except BaseException:
        with suppress(NotFound, Conflict):
            run(old.afresh(), partial(if_still_shut, reopen))
        raise
    return _carry_on(context, club_id, backup, seconds)


def opened(context: Context, seconds: float = jobs.SLICE_SECONDS) -> Context:
    """For whoever is about to use a club. One of an older format is upgraded first."""
    if context.club.is_readable:
        return context
    if context.club.state == "outdated":
        run(context.afresh(), _begin_upgrade)
    unfinished = jobs.carry_on(context, seconds=seconds)
    context = context.afresh().in_club(context.club_id)
    if unfinished and not context.club.is_readable:
        raise Filling(unfinished)
    context.check_readable()
    return context


def check_upgradable(context: Context) -> None:
    """A club that cannot be read whole is left as it is, for the earlier version to open."""
    stored = stored_club(context.docs.store, context.club_id)
    try:
        facts_in(read_whole(context.docs.store, context.generation, content_of(stored)))
    except Impossible as error:
        raise Damaged(stored.key) from error


def links_in(context: Context, backup: Backup) -> list[Link]:
    backup, now = without_ended_keys(backup, context.docs.store), context.now()
    personal = [record for hers in backup.of_kind(kinds.PERSONAL_KEYS).values() for record in hers.keys]
    evenings = {i: evening for i, evening in backup.of_kind(kinds.EVENING).items() if not evening.deleted_at}
    return [link for link, _ in as_links(backup.club.keys + personal, evenings, now)]


def fill_from_backup(context: Context, job: Job) -> Iterator[tuple[int, int]]:
    by_name = {kind.name: kind for kind in kinds.KINDS}
    facts = []
    for kind, evening, name, document in from_json(jobs.input_of(context, job)):
        facts.append(Saved(by_name[kind], evening, name, by_name[kind].model.model_validate(document)))
    return _fill(context, job, facts)


def fill_from_older_format(context: Context, job: Job) -> Iterator[tuple[int, int]]:
    """The earlier version no longer reads the club's document, so it acknowledges nothing after this wait."""
    if context.club.is_readable:
        return iter(())
    generations.wait_for_writers(context.docs)
    tag, club = from_json(jobs.input_of(context, job))
    content = read_whole(context.docs.store, Generation(context.club_id, tag), club)
    return _fill(context, job, facts_in(content))


def _begin(context: Context, club_id: str, backup: Backup, new_keys: list[KeyRecord]) -> None:
    club = backup.club.but(
        state="restoring",
        restored_from=backup.digest,
        restored_at=context.now(),
        keys=backup.club.keys + new_keys,
    )
    facts = [(saved.kind.name, saved.evening, saved.name, saved.document) for saved in backup.facts]
    jobs.begin(
        begin_generation(context, club_id, club), "restore", FILLING, to_json(facts, exclude_none=True)
    )


def _begin_unless_open(context: Context, backup: Backup) -> None:
    stored = context.read(context.club_ref)
    if stored and stored.state not in ("abandoned", "restoring"):
        raise Conflict(f"Someone else has just made the club {context.club_id}. Nothing was changed.", "id")
    _begin(context, context.club_id, backup, [])


def _begin_upgrade(context: Context) -> None:
    context = context.in_club(context.club_id)
    if context.club.state != "outdated":
        return
    check_upgradable(context)
    stored = stored_club(context.docs.store, context.club_id)
    given = to_json((context.generation.tag, content_of(stored)))
    upgrading = begin_generation(context, context.club_id, context.club.but(state="upgrading"))
    jobs.begin(upgrading, "upgrade", FILLING, given)


def _carry_on(context: Context, club_id: str, backup: Backup, seconds: float) -> Context:
    jobs.carry_on(replace(context, generation=Generation(club_id)), seconds=seconds)
    context = context.afresh().in_club(club_id)
    stored = context.read(context.club_ref)
    if stored is None or stored.restored_from != backup.digest:
        raise Conflict(f"Someone else has just deleted or replaced the club {club_id}.", "id")
    return context


def _with_their_registers(context: Context, facts: list[Saved]) -> list[Saved]:
    """What acts keep up as they write is worked out afresh: the register, and where newcomers are named."""
    others = [saved for saved in facts if saved.kind is not kinds.ROSTER]
    roster = next((each.document for each in facts if isinstance(each.document, Roster)), Roster())
    roster = roster.but(named_in={player: [] for player in roster.players})
    for saved in others:
        if saved.kind.keeps_players and roster.named_in:
            named = mentioned(saved.document, roster.named_in)
            roster = roster.naming(named, kinds.evening_of(saved.ref(context.generation).key))
    register = Register.of({each.name: each.document for each in facts if isinstance(each.document, Evening)})
    return [*others, Saved(kinds.ROSTER, "", "", roster), Saved(kinds.REGISTER, "", "", register)]


def _fill(context: Context, job: Job, facts: list[Saved]) -> Iterator[tuple[int, int]]:
    """The facts, then their recount, then the club opens."""
    facts = _with_their_registers(context, facts)
    total = len(facts) + 2 * sum(saved.kind is kinds.EVENING for saved in facts) + 2
    for done, saved in enumerate(facts[job.done :], job.done + 1):
        if context.club.is_readable:  # another runner has finished it
            return
        ref = saved.ref(context.generation)
        with suppress(Outdated):  # what is there came from the same facts, or has been edited since
            context.docs.put(ref, saved.document, None)
        context.docs.forget(ref)
        generations.club_after_write(context.docs, context.generation, [ref.key])
        yield done, total
    for done, step in enumerate(rebuilding(context), len(facts) + 1):
        if done > job.done:
            step()
            yield done, total
    run(context.afresh(), _open)


def _open(context: Context) -> None:
    if not context.club.is_readable:
        context.unit.stage(context.club_ref, context.club.but(state="open"))
        end_generations(context, context.club_id, but_for=context.generation.tag)


def _validated(backup: Backup) -> Backup:
    """A player whose name is lost gets a placeholder, so that her results are not lost too."""
    from chalicelib.service.backups.validation import validate_backup

    lost = sorted(validate_backup(backup))
    if not lost:
        return backup
    roster = backup.of_kind(kinds.ROSTER).get("") or Roster()
    for number, player_id in enumerate(lost, 1):
        roster = roster.keeping({player_id: Player(name=f"Unknown player {number}")})
    others = [saved for saved in backup.facts if saved.kind is not kinds.ROSTER]
    return Backup(backup.id, backup.digest, backup.club, [Saved(kinds.ROSTER, "", "", roster), *others])
