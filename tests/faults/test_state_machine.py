"""Record, retry, correct, void and move, with stream records doubled and shuffled."""

from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from tests.support.model import DAYS, NaiveLeague
from tests.support.service import NAMES, ok, table_path

evenings = st.sampled_from(["one", "two"])
days = st.sampled_from(DAYS)
points = st.sampled_from([0, 9, 11, 21])
choices = st.randoms(use_true_random=False)


class League(RuleBasedStateMachine):
    def __init__(self, service, club_id):
        super().__init__()
        self.service = service
        self.club = service.new_club(club_id, NAMES[:7], rules={"ties": "stand"})
        self.naive, self.sent, self.undelivered = NaiveLeague(), [], []
        for evening, day in zip(("one", "two"), DAYS, strict=False):
            self.club.evening(evening, str(day))
            self.naive.dates[evening] = day

    def put(self, where, result, etag=None):
        answer = self.club.put(table_path(*where), result, etag=etag)
        assert answer.status_code in (200, 201, 409), answer.text
        if answer.status_code == 201 or (etag and answer.status_code == 200):
            self.naive.results[where] = result
        self.sent.append((where, result))
        return answer.status_code

    @rule(
        evening=evenings,
        round=st.integers(1, 2),
        table=st.integers(1, 2),
        a=points,
        b=points,
        dice=choices,
    )
    def record_or_correct(self, evening, round, table, a, b, dice):
        names = dice.sample([*NAMES[:7], "ghost"], 4)
        result = self.club.result(names, a, b, buncos={min(names): a // 21})
        where = (evening, 1, round, table)
        self.put(where, result, self.club.get(table_path(*where)).headers.get("ETag"))

    @precondition(lambda self: self.sent)
    @rule(dice=choices)
    def retry(self, dice):
        where, result = dice.choice(self.sent)
        stored = self.naive.results.get(where)
        status = self.put(where, result)
        assert stored is None or status == 200 or (status == 409 and stored != result)

    @precondition(lambda self: self.naive.results)
    @rule(dice=choices)
    def void(self, dice):
        where = dice.choice(sorted(self.naive.results))
        ok(self.club.call("DELETE", table_path(*where), etag="*"))
        assert self.put(where, self.naive.results.pop(where)) == 409

    @rule(evening=evenings, day=days)
    def move(self, evening, day):
        ok(self.club.put(f"/evenings/{evening}", {"date": str(day)}, etag="*"))
        self.naive.dates[evening] = day

    @rule(one=days, other=days)
    def set_season(self, one, other):
        start, end = sorted((one, other))
        etag = "*" if self.naive.seasons else None
        assert (
            self.club.put(
                "/seasons/s", {"name": "S", "start": str(start), "end": str(end)}, etag=etag
            ).status_code
            < 300
        )
        self.naive.seasons["s"] = (start, end)

    @rule(dice=choices)
    def deliver_some_twice_and_out_of_order(self, dice):
        self.undelivered += self.service.backend.feed.take() * 2
        dice.shuffle(self.undelivered)
        self.deliver(dice.randint(0, len(self.undelivered)))

    def deliver(self, how_many):
        batch, self.undelivered = self.undelivered[:how_many], self.undelivered[how_many:]
        assert self.service.application.stream({"Records": batch}, None) == {"batchItemFailures": []}

    def teardown(self):
        self.deliver(len(self.undelivered))
        self.service.settle()
        assert self.naive.disagreements(self.service.context(self.club.id)) == []


@pytest.mark.long
def test_standings_always_end_equal_to_a_naive_recount(service):
    numbers = count()

    examples = 30 if hasattr(service.backend.store, "path") else 4
    run_state_machine_as_test(
        lambda: League(service, f"club-{next(numbers)}"),
        settings=settings(max_examples=examples, stateful_step_count=25),
    )
