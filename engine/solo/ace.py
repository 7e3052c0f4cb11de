"""Solo's ace: the best line for the dice in hand, with the exact odds of every reroll.

Order does not matter in a hand, so five dice make only 252 of them. The search walks each trail
once and keeps a table: the worth of the rest of the round, for every hand that could be left.
"""

from __future__ import annotations

from engine.actions import PASS
from engine.card import BONE, CHANGE_SPACE, LABELS, MUSTACHE, REROLL_SPACE
from engine.cubes import BARON, BEAGLE, GO, GOAL
from engine.solo.rules import CHANGE, KEEP, REROLL, STARTING, STEPPING, path_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from engine.dice import Chance
    from engine.game import Action
    from engine.solo.rules import State

    Table = list[int]  # a worth for each hand of one size
    Node = tuple[int, tuple[int, ...], int, int, int]  # space, paths walked, both scores, ruse

# A bone is worth a little more than a point denied to the Baron: only bones end the race.
BONE_WORTH, BARON_WORTH, MATCH_WORTH = 1100, 1000, 30000
_NO_STEP = -2 * MATCH_WORTH
_TRAILS = 400  # shared out at each fork; a trail whose share runs out is followed no further
_WORK_PER_PAUSE = 1500  # table entries: about 50 ms on a board
_START_DICE = 3  # enough to tell the start spaces apart
_LINE = 40


def decide(view: State, chance: Chance) -> Generator[None, None, tuple[Action, str]]:
    """Yields while it thinks; returns an action, and the line that it begins."""
    search = _Search(view)
    action = first = yield from search.best()
    if view.phase == STARTING:
        return first, f"Start on {LABELS[view.card.labels[first[1]]]}: the best prospects"
    if first[0] == REROLL:
        dice = " ".join(map(str, first[1:])) or "all"
        return first, f"Reroll {dice}: the odds are better"
    line, this_round = [], view.round
    while action[0] != REROLL:
        line.append((view.at[BEAGLE], action))
        view.apply(action)
        if view.over or view.round != this_round:
            break
        action = yield from search.best()
    return first, _describe(view, line, action[0] == REROLL)


def _describe(view: State, line: list[tuple[int, Action]], rerolls: bool) -> str:
    card, first = view.card, line[0][1]
    steps = [(start, action[1]) for start, action in line if action[0] == GO]
    words = [LABELS[card.labels[end]] for _, end in steps]
    if first[0] == GO:
        lead = "Go"
        if words[0] != str(first[2]):
            words[0] += f" (use {first[2]})"
    else:
        lead = f"Turn {first[1]} to {first[2]}," if first[0] == CHANGE else "Keep,"
    marks = [card.mark_between(start, end) for start, end in steps]
    gains = [
        f"{marks.count(mark)} {name}{'s' * (marks.count(mark) > 1)}"
        for mark, name in ((BONE, "bone"), (MUSTACHE, "mustache"))
        if mark in marks
    ]
    gains += ["ruse"] * any(card.sides[start] != card.sides[end] for start, end in steps)
    gains += ["reroll"] * rerolls
    while True:  # give up the spacing, then the far end of the line, then the lesser news
        for arrow in (" > ", ">"):
            text = f"{lead} {arrow.join(words) or 'stay'}: {', '.join(gains) or 'no score'}"
            if len(text) <= _LINE:
                return text
        if len(words) > 2:
            words[-2:] = [".."]
        else:
            gains.pop()


class _Search:
    def __init__(self, view: State) -> None:
        self.view = view
        self.work = 0
        # Hands of each size are numbered; grown[size][face - 1][hand] is the hand plus that die.
        self.grown: list[list[bytes]] = []
        self.counts = [1]
        hands = [0]  # three bits count each face
        for _ in range(len(view.hand)):
            larger = sorted({hand + (1 << bit) for hand in hands for bit in range(0, 18, 3)})
            number = {hand: index for index, hand in enumerate(larger)}
            self.grown.append(
                [bytes([number[hand + (1 << bit)] for hand in hands]) for bit in range(0, 18, 3)]
            )
            self.counts.append(len(larger))
            hands = larger

    def best(self) -> Generator[None, None, Action]:
        """The best action of the view as it now stands. Of equals, the least fuss."""
        view, choices = self.view, self.view.choices()
        here = (view.at[BEAGLE], tuple(view.walked), view.score[0], view.score[1], view.rused)
        dice, ranks = len(view.hand), []
        if view.phase == STARTING:
            for action in choices:
                start = (action[1],) + here[1:]
                table = yield from self._table(start, _START_DICE, _TRAILS // len(choices))
                ranks.append((self._means(table, _START_DICE)[0][0], 0, action))
        elif view.phase == STEPPING:
            ends = {action[1] for action in choices}
            for end in ends:
                table = yield from self._table(
                    self._step(here, end), dice - 1, _TRAILS // len(ends)
                )
                table = self._with_power(end, table, dice - 1)
                for action in choices:
                    if action[1] == end:
                        ranks.append((table[self._number(self._left(action[2:]))], 0, action))
        else:
            means = self._means((yield from self._table(here, dice, _TRAILS)), dice)
            for action in choices:
                if action[0] == CHANGE:
                    hand = self._left(action[1:2]) + [action[2]]
                else:
                    hand = [] if action == (REROLL,) else self._left(action[1:])
                ranks.append(
                    (means[len(hand)][self._number(hand)], action[0] in (KEEP, PASS), action)
                )
        return max(ranks)[2]

    def _left(self, faces: Sequence[int]) -> list[int]:
        hand = self.view.hand[:]
        for face in faces:
            hand.remove(face)
        return hand

    def _number(self, hand: list[int]) -> int:
        number = 0
        for grown, face in zip(self.grown, hand):
            number = grown[face - 1][number]
        return number

    def _step(self, node: Node, end: int) -> Node:
        here, walked, bones, baron, rused = node
        card = self.view.card
        mark = card.marks[here][card.links[here].index(bytes((end,)))]
        rused |= card.sides[here] != card.sides[end]
        walked += (path_key(here, end),)
        return end, walked, bones + (mark == BONE), baron + (mark == MUSTACHE), rused

    def _table(self, node: Node, dice: int, trails: int) -> Generator[None, None, Table]:
        """The worth of each hand of this size, when the next thing to do is to step."""
        here, walked, bones, baron, rused = node
        card, hands = self.view.card, self.counts[dice]
        if bones == GOAL or baron == GOAL:
            return [MATCH_WORTH if bones == GOAL else -MATCH_WORTH] * hands
        baron += not rused
        stop = -MATCH_WORTH if baron == GOAL else bones * BONE_WORTH - baron * BARON_WORTH
        ends = (
            [end for end in card.links[here] if path_key(here, end) not in walked] if dice else []
        )
        if not 0 < len(ends) <= trails:
            return [stop] * hands
        table = [_NO_STEP] * hands
        for end in ends:
            after = yield from self._table(self._step(node, end), dice - 1, trails // len(ends))
            after = self._with_power(end, after, dice - 1)
            self._raise(table, after, dice, [face for face in range(6) if card.fits(end, face + 1)])
            if self.work > _WORK_PER_PAUSE:
                self.work = 0
                yield
        return [stop if worth == _NO_STEP else worth for worth in table]

    def _with_power(self, space: int, table: Table, dice: int) -> Table:
        """The table on reaching a space: on C or R, each hand is as good as it can be made."""
        label = self.view.card.labels[space]
        if dice and label == CHANGE_SPACE:
            best = [max([table[hand] for hand in six]) for six in zip(*self.grown[dice - 1])]
            self._raise(table, best, dice, range(6))
        elif label == REROLL_SPACE:
            means = self._means(table, dice)
            for size in range(1, dice + 1):
                self._raise(means[size], means[size - 1], size, range(6))
        return table

    def _means(self, table: Table, dice: int) -> list[Table]:
        """By how many dice are kept: the mean worth of keeping those and rolling the rest."""
        means = [table]
        for size in range(dice - 1, -1, -1):
            table = [sum([table[hand] for hand in six]) // 6 for six in zip(*self.grown[size])]
            means.insert(0, table)
            self.work += 6 * len(table)
        return means

    def _raise(self, table: Table, smaller: Table, dice: int, faces: Sequence[int]) -> None:
        """Make each hand worth at least what it is without a die of these faces."""
        for face in faces:
            for hand, worth in zip(self.grown[dice - 1][face], smaller):
                if worth > table[hand]:
                    table[hand] = worth
        self.work += 20 + len(faces) * len(smaller)
