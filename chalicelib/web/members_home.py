"""What the home page says of the next night."""

from chalicelib.club.index import Listed
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import LOOKED_AHEAD, coming_evenings
from chalicelib.web.members_night import night_for


def next_night_values(context: Context) -> dict[str, object]:
    planned = _planned(context)
    following = next((night for night in planned if not night.cancelled), None)
    if not context.caller.sees_private:
        return {"next_date": following and following.date, "night": None, "called_off": []}
    called_off = [night for night in planned if night.cancelled]
    if following is None:
        return {"next_date": None, "night": None, "called_off": called_off[:1]}
    return {
        "next_date": following.date,
        "night": night_for(context, following.id),
        "called_off": [night for night in called_off if night.date < following.date],
    }


def leads_home(context: Context, evening_id: str) -> bool:
    going_ahead = [night.id for night in _planned(context) if not night.cancelled]
    return going_ahead[:1] == [evening_id]


def _planned(context: Context) -> list[Listed]:
    return [night for night in coming_evenings(context, LOOKED_AHEAD) if was_planned(night)]


def was_planned(night: Listed) -> bool:
    """An evening that was simply opened and played asks nobody for a reply."""
    return not night.closed and bool(night.is_planned or night.time or night.seats)
