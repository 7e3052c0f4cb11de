"""The referee takes an action only from its seat, in its shape, for the open decision."""

import random

import pytest

from engine import Refused
from engine.actions import CONCEDE, CORRECTIONS, LOOK, MOVE, ROLL, UNDO, UNTRACK
from engine.dice import seeded
from engine.jets.phases import DIAL, DIALLING, REDIAL, UNKNOWN
from engine.match import Log, Match
from engine.record.reader import Replay
from engine.record.writer import write_record
from engine.referee import TABLE, Referee
from engine.wording import sentences
from matches import GAMES_AND_MODES, random_action, random_correction, random_setup
from saves.matches import begin
from saves.store import Store
from sim.handheld.flash import Flash
from sim.saves.stores import open_saver
from stores import jets, quiet_action, replayed

JUNK = (None, "", "7", 1.0, b"\7", [], [7, 0], {}, (), (7,), True, 1 << 40, -(1 << 29))


class Bench:
    """A referee, and all that it could change."""

    def __init__(self, setup, keep=None):
        self.match, self.kept, self.dice = Match(setup), [], seeded(1)
        self.referee = Referee(self.match, self.dice, keep or (lambda *it: self.kept.append(it)))

    def facts(self):
        log, referee = self.match.log, self.referee
        counts = len(log), log.redeal[:], referee.confessions, len(self.kept), self.dice.tally[:]
        return (
            self.match.state.pack(),
            referee.public.pack(),
            referee.decision,
            referee.news,
            counts,
        )

    def refuses(self, call, *arguments):
        before = self.facts()
        with pytest.raises(Refused):
            call(*arguments)
        assert self.facts() == before

    def act(self, seat, *action):
        return self.referee.act(seat, action, self.referee.decision)

    def seat_for(self, action):
        state = self.match.state
        is_common = action[0] in (*CORRECTIONS, CONCEDE) or state.dice_due()
        return TABLE if is_common else state.author(action)

    def play(self, action):
        if action[0] == ROLL and not self.match.setup.real_dice:
            self.referee.roll()
        else:
            self.act(self.seat_for(action), *action)

    def moments(self, rng, count):
        """Plays at random, and yields a legal action before making it."""
        while not self.match.state.over and self.referee.length < count:
            action = random_action(rng, self.match.state)
            if rng.random() < 0.05:
                action = random_correction(rng, self.match.state)
                try:
                    self.match.state.copy().perform(action)
                except Refused:
                    continue
            yield action
            self.play(action)


def benches(game, mode, count=4):
    for seed in range(count):
        rng = random.Random(seed)
        setup = random_setup(rng, game, mode)
        setup.real_dice = bool(seed % 2)
        yield rng, Bench(setup)


@pytest.mark.parametrize(("game", "mode"), GAMES_AND_MODES)
def test_a_wrong_seat_or_a_passed_decision_changes_nothing(game, mode):
    for rng, bench in benches(game, mode):
        referee = bench.referee
        for action in bench.moments(rng, 80):
            right, decision = bench.seat_for(action), referee.decision
            for seat in {*range(-2, 7), None, "A"} - {right}:
                if action != (CONCEDE, seat):
                    bench.refuses(referee.act, seat, action, decision)
            for other in (decision - 1, decision + 1, None):
                bench.refuses(referee.act, right, action, other)
                bench.refuses(referee.undo, TABLE, 0, other)
                bench.refuses(referee.overrule, TABLE, other)
            bench.refuses(referee.undo, 0, 0, decision)
            bench.refuses(referee.overrule, 0, decision)
            if not bench.match.state.dice_due():
                bench.refuses(referee.roll)
            elif action[0] == ROLL and not referee.setup.real_dice:
                bench.refuses(referee.act, TABLE, action, decision)


def mangled(rng, action):
    numbers = list(action)
    for _ in range(rng.randint(1, 2)):
        at, luck = rng.randrange(len(numbers) + 1), rng.random()
        number = rng.choice([rng.randint(-2, 17), rng.randint(-2, 5), rng.randint(-999, 1 << 28)])
        if luck < 0.1:
            numbers[at : at + 1] = [rng.choice(JUNK)]
        elif luck < 0.3:
            numbers[:1] = [rng.choice([*range(-1, 29), 128, 256])]
        elif luck < 0.5:
            del numbers[at:]
        else:
            numbers[at : at + rng.randrange(2)] = [number]
    return tuple(numbers)


def check_junk(rng, bench, moments, tries):
    referee = bench.referee
    for action in bench.moments(rng, moments):
        junk = rng.choice(JUNK)
        bench.refuses(referee.undo, TABLE, rng.choice([junk, -1, referee.length]), referee.decision)
        for call in (referee.look, referee.withdraw) if junk != 1 else ():
            bench.refuses(call, junk)
        for _ in range(tries):
            junk = rng.choice(JUNK) if rng.random() < 0.05 else mangled(rng, action)
            seat, before = rng.choice([TABLE, bench.seat_for(action)]), bench.facts()
            try:
                referee.act(seat, junk, referee.decision)
            except Refused:
                assert bench.facts() == before, junk
            else:  # by luck it was legal, so it can be told, saved and taken back
                assert bench.match.log[referee.length - 1][1:] == junk[1:]
                assert sentences(referee.public, referee.news[2]), junk
                referee.undo(TABLE, referee.length - 1, referee.decision)
                assert bench.facts()[0] == before[0]
    log = Log()
    for item in bench.kept:
        log.note(*item)
    again = Match(referee.setup, log)
    again.catch_up()
    assert again.state.pack() == bench.match.state.pack()


@pytest.mark.parametrize(("game", "mode"), GAMES_AND_MODES)
def test_junk_is_refused_and_changes_nothing(game, mode):
    for rng, bench in benches(game, mode):
        check_junk(rng, bench, 60, 12)


def test_a_finished_match_takes_no_action():
    bench = Bench(jets("F38", "Dart"))
    bench.act(1, CONCEDE, 1)
    for action in ((UNTRACK,), (CONCEDE, 0), (DIAL, 0, 1), (UNDO, 1, 0), (LOOK,)):
        for seat in (TABLE, 0):
            bench.refuses(bench.act, seat, *action)
    bench.refuses(bench.referee.roll)


def plan_at_random(rng, bench):
    """Seats dial in any order, and change their minds. Gives the last word on each piece."""
    final, state, decision = {}, bench.match.state, bench.referee.decision
    while state.planners():
        assert bench.referee.decision == decision
        piece = rng.choice(state.pieces())
        final[piece] = rng.choice(state.fighters[piece].dial)
        bench.act(state.owners[piece], DIAL, piece, final[piece])
        state = bench.match.state
    bench.refuses(bench.referee.act, 0, (DIAL, 0, 1), decision)
    bench.refuses(bench.act, 0, DIAL, 0, 1)
    return [final[piece] for piece in sorted(final)]


def fly_the_round(bench):
    """Gives the maneuvers flown."""
    flown, this = {}, bench.match.state.round
    while bench.match.state.round == this:
        bench.play(action := quiet_action(bench.match.state))
        if action[0] == MOVE:
            flown[action[1]] = bench.referee.news[2][0][2]
    return [flown[piece] for piece in sorted(flown)]


@pytest.mark.parametrize("seed", range(12))
def test_a_record_keeps_the_final_dials_through_snapshots_undos_and_cuts(seed):
    rng, setup = random.Random(seed), jets("F38", "T009", "Dart", "Anvil")
    saver = open_saver(flash := Flash())
    begin(saver, setup)
    bench = Bench(setup, saver.recorder("jets"))
    referee = bench.referee
    while saver.store.latest().size < 1700:
        plan_at_random(rng, bench)
        fly_the_round(bench)
    for _ in range(10):
        bench.act(0, DIAL, 0, rng.randrange(15))
        bench.act(1, DIAL, 2, rng.randrange(15))
    bench.act(0, DIAL, 0, 14)
    bench.act(0, DIAL, 0, 3)
    referee.withdraw(0)
    assert bench.match.state.dials[0] == 14
    if seed % 2:
        saver.make_room()
        assert saver.take_shrunk() == ["jets"]
    final = bench.match.state.dials[:]
    for piece in (3, 1):
        bench.act(piece // 2, DIAL, piece, maneuver := rng.randrange(15))
        final[piece] = maneuver
    secret = Replay().read(write_record(replayed(Store(flash), "jets"))).state
    assert secret.dials == [UNKNOWN] * 4
    assert fly_the_round(bench) == final
    record = write_record(replayed(Store(flash), "jets"))
    again = Replay()
    flew = {told[1]: told[2] for _, told in again.calls(record) if told[0] == "{} flies {}"}
    assert [flew[name] for name in sorted(flew)] == [
        again.state.name_of("maneuver", one) for one in final
    ]
    assert again.state.pack() == bench.match.state.pack()


def test_a_seat_dials_only_its_own_fighters_and_only_real_maneuvers():
    bench = Bench(jets("F38", "T009", "Dart", "Anvil"))
    bench.act(1, DIAL, 2, 4)
    for seat, *action in (
        (0, DIAL, 2, 5),
        (0, REDIAL, 2, 5),
        (0, DIAL, 0, UNKNOWN),
        (1, DIAL, 2, 99),
    ):
        bench.refuses(bench.act, seat, *action)
    bench.refuses(bench.referee.withdraw, 0)


def known_to(referee, seat):
    news = referee.news and (referee.news[0].pack(), *referee.news[1:])
    latest = [referee.latest(seat, skip=skip) for skip in range(referee.length)]
    past = referee.history(seat, 0, referee.length), referee.stop_before(referee.length)
    return referee.view(seat).pack(), referee.public.pack(), news, latest, past, referee.luck()


@pytest.mark.parametrize("seed", range(6))
def test_nothing_for_a_seat_depends_on_anothers_dials(seed):
    rng = random.Random(seed)
    setup = random_setup(rng, "jets", "tracked")
    for squad in setup.squads:
        squad[:] = jets("A", "B").squads[0] * len(squad)
    pair = Bench(setup), Bench(setup)
    while pair[0].match.state.phase != DIALLING:
        action = random_action(rng, pair[0].match.state)
        for bench in pair:
            bench.play(action)
    state = pair[0].match.state
    while not (state.round and pair[0].referee.latest(TABLE, MOVE)):
        piece = rng.choice(state.pieces())
        action = (DIAL, piece, 6) if state.planners() else random_action(rng, state)
        if action[0] == MOVE and state.owners[action[1]] == 1:
            break
        pair[0].play(action)
        pair[1].play((DIAL, piece, 7) if action[0] == DIAL and state.owners[piece] == 1 else action)
        for seat in {TABLE, *range(len(state.players))} - {1}:
            assert known_to(pair[0].referee, seat) == known_to(pair[1].referee, seat)
    assert known_to(pair[0].referee, 1) != known_to(pair[1].referee, 1)


def test_a_pilots_dial_cannot_be_looked_at_in_the_round_that_tracking_stops():
    rng, setup = random.Random(0), jets("F38", "Dart")
    setup["mode"], setup.seats[1] = "tracked", "ace"
    bench = Bench(setup)
    while not bench.match.state.dice_due():
        bench.play(random_action(rng, bench.match.state))
    bench.refuses(bench.referee.look, 1)
    bench.act(TABLE, UNTRACK)
    bench.refuses(bench.referee.look, 1)
    length = bench.referee.length
    fly_the_round(bench)
    bench.referee.look(1)  # by now a person sets these
    bench.referee.undo(TABLE, length, bench.referee.decision)
    bench.refuses(bench.referee.look, 1)
    assert bench.referee.confessions == (1, 1, 1)


@pytest.mark.parametrize("game", ["jets", "biplanes"])
def test_history_gives_the_reason_for_each_call(game):
    from engine import events

    reasons = {
        events.FIRED: {events.IN_RANGE},
        events.CAN_HIT: {events.IN_RANGE},
        events.NO_SHOT: {events.OUT_OF_RANGE, events.OUT_OF_ARC, events.OFF_THE_LINE},
        events.FLEW_OFF: {events.PAST_THE_EDGE},
    }
    if game == "biplanes":  # a base on the line of fire needs no measurement
        reasons[events.CAN_HIT] = {events.CAN_HIT}
    calls = set()
    for rng, bench in benches(game, "tracked", 8):
        for _ in bench.moments(rng, 150):
            pass
        for at in range(bench.referee.length):
            kinds = [event[0] for event in bench.referee.history(TABLE, at, at + 1)]
            for call in set(kinds) & set(reasons) if bench.match.state_at(at).makes_calls else ():
                assert reasons[call] & set(kinds), kinds
                calls.add(call)
    assert {events.CAN_HIT, events.NO_SHOT} <= calls
