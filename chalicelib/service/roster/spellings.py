"""The other names by which a sheet may call a player."""

from collections.abc import Iterable, Mapping

from pydantic import Field

from chalicelib.club.roster import MAX_SPELLINGS, Roster
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Model
from chalicelib.core.names import Name, match_key
from chalicelib.service.context import Context


class Spellings(Model):
    spellings: list[str] = Field(description="Her former names, and names that imports have matched to her.")


class SpellingsEdit(Model):
    remember: list[Name] = Field([], max_length=MAX_SPELLINGS)
    forget: list[Name] = Field([], max_length=MAX_SPELLINGS)


def remember_spellings(context: Context, spellings: Mapping[str, str]) -> list[str]:
    """Takes each spelling with its player's id. Returns those that were new."""
    new: list[str] = []

    def remember(roster: Roster) -> Roster:
        after = roster.remembering(spellings)
        new[:] = [
            spelling
            for spelling, player in spellings.items()
            if after.knows(player, spelling) and not roster.knows(player, spelling)
        ]
        return after

    if spellings:
        context.change_roster(remember)
    return new


def forget_spellings(context: Context, spellings: Iterable[str]) -> None:
    if gone := list(spellings):
        context.change_roster(lambda roster: roster.forgetting(gone, roster.players))


def read_spellings(context: Context, player_id: str) -> Spellings:
    return Spellings(spellings=context.roster.player(player_id).spellings)


def edit_spellings(context: Context, player_id: str, edit: SpellingsEdit) -> Spellings:
    def change(roster: Roster) -> Roster:
        roster.player(player_id)
        after = roster.forgetting(edit.forget, [player_id])
        after = after.remembering(dict.fromkeys(edit.remember, player_id))
        for spelling in edit.remember:
            if match_key(spelling) in roster.ids_by_name():
                raise Conflict(
                    f"{spelling} is on the roster. If they are one person, merge them.",
                    "remember",
                    code="name_taken",
                )
            if not after.knows(player_id, spelling):
                raise Impossible(f"There is no room to remember {spelling}, or it names nobody.", "remember")
        return after

    context.change_roster(change)
    return read_spellings(context, player_id)
