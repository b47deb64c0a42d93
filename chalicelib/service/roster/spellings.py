"""The other names by which a sheet may call a player."""

from pydantic import Field

from chalicelib.club.roster import MAX_SPELLINGS
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Model
from chalicelib.core.names import Name, match_key
from chalicelib.service.acts import act
from chalicelib.service.context import Context


class Spellings(Model):
    spellings: list[str] = Field(description="Her former names, and names that imports have matched to her.")


class SpellingsEdit(Model):
    remember: list[Name] = Field([], max_length=MAX_SPELLINGS)
    forget: list[Name] = Field([], max_length=MAX_SPELLINGS)


def read_spellings(context: Context, player_id: str) -> Spellings:
    return Spellings(spellings=context.roster.player(player_id).spellings)


@act
def edit_spellings(context: Context, player_id: str, edit: SpellingsEdit) -> Spellings:
    roster = context.roster
    roster.player(player_id)
    after = roster.forgetting(edit.forget, [player_id]).remembering(dict.fromkeys(edit.remember, player_id))
    for spelling in edit.remember:
        if match_key(spelling) in roster.ids_by_name():
            message = f"{spelling} is on the roster. If they are one person, merge them."
            raise Conflict(message, "remember", code="name_taken")
        if not after.knows(player_id, spelling):
            raise Impossible(f"There is no room to remember {spelling}, or it names nobody.", "remember")
    context.save_roster(after)
    return read_spellings(context, player_id)
