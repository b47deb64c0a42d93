"""The one list of nights, coming and past. The organiser adds to it here, and brings deleted ones back."""

from datetime import date

from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.index import Listed, listed
from chalicelib.core.errors import Conflict, NotFound
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import calendar_url
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import add_evening, bring_back_evening, deleted_evenings
from chalicelib.service.evenings.index import coming_evenings, evenings_back_from, listing_of
from chalicelib.service.schedule.replanning import MoreSeats, add_seats, planned_nights, read_crowding
from chalicelib.service.schedule.replies import seat_queue, stored_replies
from chalicelib.service.schedule.schedule import undo_schedule
from chalicelib.service.standings.race import outcomes_of
from chalicelib.store import kinds
from chalicelib.web.evenings.details import same_day, typed_plans
from chalicelib.web.roster.names import choosable
from chalicelib.web.schedule.nights import NIGHTS_SHOWN, who_is_asking
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.links import on_a_laptop
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
PAST_SHOWN, ALL_SHOWN = 12, 2_000


@route("GET", C + "/nights", Need.VIEW)
def nights(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    today, me = context.today(), who_is_asking(context)
    coming = [each for each in _coming(context) if not each.closed]
    if not context.caller.sees_private:
        coming = [each for each in coming if each.is_held] + [each for each in coming if each.is_planned][:1]
    past = evenings_back_from(context, date.max, ALL_SHOWN if call.asked("all") else PAST_SHOWN + len(coming))
    past = [each for each in past if each.closed or each.date < today]
    return page(
        call,
        context,
        "nights.html",
        errors,
        coming=coming,
        me=me,
        answers=_her_answers(context, coming, me) if me else {},
        past=past,
        has_more=not call.asked("all") and len(past) >= PAST_SHOWN,
        outcomes=outcomes_of(context, past[:PAST_SHOWN]),
        calendar=calendar_url(call, context),
        on_a_laptop=on_a_laptop(call),
        **(_for_organiser(call, context, errors) if context.caller.role == "organiser" else {}),
    )


def _coming(context: Context) -> list[Listed]:
    """The index lags, and an organiser must see what she has just planned."""
    if context.caller.role != "organiser":
        return coming_evenings(context, NIGHTS_SHOWN)
    return [listing_of(context, evening_id) for evening_id in context.evenings(context.today())]


def _her_answers(context: Context, coming: list[Listed], me: str) -> dict[str, str]:
    context.docs.fetch(*(kinds.REPLIES.of(context.generation, night.id) for night in coming))
    answers = {}
    for night in coming:
        if stored_replies(context, night.id).queue:
            seats = seat_queue(context, night.id)
            by_words = {"You’re in": seats.seated, "Waiting": seats.waiting, "Not coming": seats.out}
            answers[night.id] = next((words for words, people in by_words.items() if me in people), "")
    return answers


def _for_organiser(call: Call, context: Context, errors: FormErrors | None) -> dict[str, object]:
    evenings = context.evenings_where(lambda filed: filed.state in ("planned", "cancelled"))
    made_by = call.asked("made") or call.asked("undone")
    deleted = deleted_evenings(context).evenings
    return {
        "missed": [
            listed(i, each)
            for i, each in evenings.items()
            if each.date < context.today() and not each.is_held
        ],
        "made": [night for night in evenings.values() if night.last_planned_by == made_by],
        "undone": bool(call.asked("undone")),
        "unchanged": bool(call.asked("made")),
        "players": choosable(context),
        "same_day": same_day(errors),
        "crowding": read_crowding(context),
        "any_planned": bool(planned_nights(context)),
        "deleted": deleted,
        "just_deleted": [evening for evening in deleted if evening.id == call.asked("deleted")],
    }


@route("POST", C + "/nights", Need.ORGANISE)
def change_nights(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if form["undo"].isascii() and form["undo"].isalnum():
            undone = undo_schedule(context, form["undo"])
            if not (undone.removed or undone.restored):
                raise Conflict("Nothing was undone: those nights have been changed or replied to since.")
            return redirect(call, f"{call.here}?undone={form['undo']}")
        if form["more_seats"]:
            added = add_seats(context, MoreSeats.model_validate({"seats": form.number("more_seats")}))
            return redirect(call, f"{call.here}?made={added.id}")
        if "evening" in form:
            if form["evening"] not in context.register.evenings:
                raise NotFound("That night is not among the deleted ones.")
            bring_back_evening(context, form["evening"])
            return redirect(call, f"/clubs/{context.club_id}/evenings/{form['evening']}", "brought-back")
        typed = {"date": form["date"], "title": form["title"] or None, "host": form["host"] or None}
        details = EveningDetails.model_validate(typed | typed_plans(form))
        add_evening(context, details, form["besides"].split(), planned=True)
        return redirect(call, call.here, "saved")

    return attempt(context, form, act, lambda errors: nights(call, context, errors))


@route("GET", C + "/schedule", Need.ORGANISE)
@route("GET", C + "/evenings", Need.VIEW)
def all_evenings(call: Call, context: Context) -> Reply:
    """People hold links to these addresses."""
    return redirect(call, f"/clubs/{context.club_id}/nights?all=yes")
