"""Where the pot goes, in words."""

from chalicelib.club.evening import Evening
from chalicelib.club.settlement import Settlement
from chalicelib.core.wording import money
from chalicelib.game.pot import fixed_sums


def pot_notes(evening: Evening, settled: Settlement, currency: str) -> list[str]:
    notes = []
    fixed, purse = fixed_sums(evening.rules), settled.pot_cents - settled.held_back_cents
    if evening.rules.fixed_prizes == "scale" and fixed not in (0, purse):
        notes.append(f"The prizes come to {money(fixed, currency)}, so each is scaled to fit the pot.")
    if settled.pot_cents and any(award.payouts for award in settled.awards):
        notes += _without_winners(evening, settled)
    if evening.rules.round_to_cents > 1 and any(award.payouts for award in settled.awards):
        step = money(evening.rules.round_to_cents, currency)
        notes.append(f"Each winner's share is rounded down, in steps of {step}.")
    if settled.kept_cents > 0:
        notes.append(f"{money(settled.kept_cents, currency)} goes to {settled.cause or 'the kitty'}.")
    return notes


def shortfall(settled: Settlement, currency: str) -> list[str]:
    if not settled.short_cents or not settled.payers:
        return []
    short = money(settled.short_cents, currency)
    pot = "the pot, after what is held back," if settled.held_back_cents else "the pot"
    return [f"The prizes exceed {pot} by {short}. The club makes that up, unless you lower a prize."]


def _without_winners(evening: Evening, settled: Settlement) -> list[str]:
    notes = []
    for award in settled.awards:
        prize = award.prize
        if award.payouts or prize.is_gift_only:
            continue
        if evening.rules.fixed_prizes == "scale":
            notes.append(f"{prize.title} has no winner, so its money is shared over the other prizes.")
        elif prize.cents or prize.percent:
            notes.append(f"{prize.title} has no winner, so its money is not paid out.")
    return notes
