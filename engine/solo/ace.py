"""Solo's ace: the best line for the dice in hand, with the exact odds of every reroll.

Order does not matter in a hand, so five dice make only 252 of them. The search walks each trail
once and keeps a table: the worth of the rest of the round, for every hand that could be left.
"""

from __future__ import annotations

from array import array

from engine.actions import PASS
from engine.card import BONE, CHANGE_SPACE, LABELS, MUSTACHE, REROLL_SPACE
from engine.cubes import BEAGLE, GO, GOAL
from engine.solo.rules import CHANGE, KEEP, KEEPING, REROLL, STARTING, STEPPING, path_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from engine.card import Card
    from engine.dice import Chance
    from engine.game import Action
    from engine.solo.rules import State

    Table = array[int]  # a worth for each hand of one size
    Node = tuple[int, tuple[int, ...], int, int, int]  # space, paths walked, both scores, ruse

# A bone is worth a little more than a point denied to the Baron: only bones end the race.
BONE_WORTH, BARON_WORTH, MATCH_WORTH = 1100, 1000, 30000
_HANDS = (1, 6, 21, 56, 126, 252)  # by how many dice they hold
_NO_STEP = -MATCH_WORTH - 1
_TRAILS = 108  # shared out at each fork; a trail whose share runs out is followed no further
_STEP_WORK, _WORK_PER_PAUSE = 40, 600  # in table entries; pauses come within 50 ms on a board
_START_DICE = 3  # enough to tell the start spaces apart
_LINE = 40


def decide(view: State, chance: Chance) -> Generator[None, None, tuple[Action, str]]:
    """Yield while thinking, then return an action and a description of the best line."""
    search = _Search(view)
    yield
    action = first = yield from search.best()
    if view.phase == STARTING:
        return first, _near_bones(view.card, first[1])
    if first[0] == REROLL:  # the reason is what the dice would do as they are
        action = (KEEP,) if view.phase == KEEPING else (PASS,)
    line, this_round = [], view.round
    while action[0] != REROLL:
        line.append((view.at[BEAGLE], action))
        view.perform(action)
        if view.over or view.round != this_round:
            break
        yield
        action = yield from search.best()
    return first, _describe(view, line, first, action[0] == REROLL)


def _near_bones(card: Card, start: int) -> str:
    bones = {
        path_key(space, end)
        for space in card.links[start]
        for end, mark in zip(card.links[space], card.marks[space])
        if mark == BONE
    }
    return f"Bones within two steps of it: {len(bones)}"


def _describe(view: State, line: list[tuple[int, Action]], first: Action, rerolls: bool) -> str:
    card = view.card
    steps = [(start, action[1]) for start, action in line if action[0] == GO]
    words = [LABELS[card.labels[end]] for _, end in steps]
    if first[0] == GO:
        lead = "Go "
        if words[0] != str(first[2]):
            words[0] += f" (use {first[2]})"
    elif first[0] == REROLL:
        lead = "Kept, they only go " if words else "Kept, they take no step"
    else:
        lead = f"Turn {first[1]} to {first[2]}," if first[0] == CHANGE else "Keep,"
        lead += " go " if words else " stay"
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
            text = f"{lead}{arrow.join(words)}: {', '.join(gains) or 'no score'}"
            if len(text) <= _LINE:
                return text
        if len(words) > 2:
            words[-2:] = [".."]
        else:
            gains.pop()


def _number_hands(dice: int) -> list[list[bytes]]:
    """Number every hand, and return the table of what adding a die does to a hand's number.

    `grown[size][face - 1][hand]` is the number of that hand, of that size, with that die added.
    Hands are numbered by their highest die, and then by the number of the rest.
    """
    grown = [[bytes((face,)) for face in range(6)]]
    up_to = [1] * 6  # how many hands of the last size have no die above each face
    for _ in range(dice - 1):
        smaller, up_to = up_to, [sum(up_to[: face + 1]) for face in range(6)]
        firsts = [sum(up_to[:top]) for top in range(7)]
        rows = []
        for face, last in enumerate(grown[-1]):
            row = bytes(range(firsts[face], firsts[face + 1]))  # the new die is the highest
            for top in range(face + 1, 6):
                row += bytes([firsts[top] + rest for rest in last[: smaller[top]]])
            rows.append(row)
        grown.append(rows)
    return grown


def _flat_table(worth: int, dice: int) -> Table:
    return array("h", (worth,) * _HANDS[dice])


def _worth(node: Node) -> int:
    """Return the worth of ending the round here."""
    _, _, bones, baron, rused = node
    if bones >= GOAL:
        return MATCH_WORTH
    baron += not rused
    return -MATCH_WORTH if baron >= GOAL else bones * BONE_WORTH - baron * BARON_WORTH


class _Search:
    def __init__(self, view: State) -> None:
        self.view = view
        self.grown = _number_hands(len(view.hand))
        self.faces: dict[int, list[int]] = {}  # by label: the faces that fit it, counted from 0
        self.first_steps: dict[Node, Table] = {}  # the costliest tables, wanted again for the line
        self.trails = _TRAILS  # what is left of them for the line so far
        self.work = 0

    def best(self) -> Generator[None, None, Action]:
        """Return the best action in the view as it now stands. In a tie, keep or pass."""
        view, choices = self.view, self.view.choices()
        here = (view.at[BEAGLE], tuple(view.walked), view.score[0], view.score[1], view.rused)
        dice, worths = len(view.hand), {}
        if view.phase == STARTING:
            for action in choices:
                start = (action[1],) + here[1:]
                table = yield from self._table(start, _START_DICE, _TRAILS // len(choices))
                worths[action] = (yield from self._means(table, _START_DICE))[0][0]
        elif view.phase == STEPPING:
            onward = self._onward(here)
            self.trails //= len(onward)
            for node in onward:
                steps = [action for action in choices if action[1] == node[0]]
                if steps:
                    table = yield from self._arrival(node, dice - 1, self.trails)
                for action in steps:
                    worths[action] = table[self._number(self._hand_without(action[2:]))]
        else:
            table = yield from self._table(here, dice, self.trails)
            means = yield from self._means(table, dice)
            for action in choices:
                if action[0] == CHANGE:
                    hand = self._hand_without(action[1:2]) + [action[2]]
                else:
                    hand = [] if action == (REROLL,) else self._hand_without(action[1:])
                worths[action] = means[len(hand)][self._number(hand)]
        return max(choices, key=lambda action: (worths[action], action[0] in (KEEP, PASS)))

    def _hand_without(self, faces: Sequence[int]) -> list[int]:
        hand = self.view.hand[:]
        for face in faces:
            hand.remove(face)
        return hand

    def _number(self, hand: list[int]) -> int:
        number = 0
        for grown, face in zip(self.grown, hand):
            number = grown[face - 1][number]
        return number

    def _onward(self, node: Node) -> list[Node]:
        """Return the nodes one step on, whatever the dice."""
        here, walked, bones, baron, rused = node
        card, onward = self.view.card, []
        for end, mark in zip(card.links[here], card.marks[here]):
            path = path_key(here, end)
            if path not in walked:
                gained, lost = bones + (mark == BONE), baron + (mark == MUSTACHE)
                away = rused or card.sides[here] != card.sides[end]
                onward.append((end, walked + (path,), gained, lost, away))
        return onward

    def _table(self, node: Node, dice: int, trails: int) -> Generator[None, None, Table]:
        """Return the worth of each hand of this size, when the next thing to do is to step."""
        card, table, onward = self.view.card, _flat_table(_NO_STEP, dice), self._onward(node)
        for step in onward:
            label, share = card.labels[step[0]], trails // len(onward)
            if label not in self.faces:
                self.faces[label] = [face for face in range(6) if card.fits(step[0], face + 1)]
            if dice == 1:  # most steps of the search: a hand's number is its one face
                worth = _worth(step)
                for face in self.faces[label]:
                    if worth > table[face]:
                        table[face] = worth
            else:
                after = yield from self._arrival(step, dice - 1, share)
                yield from self._raise_worths(table, after, dice, self.faces[label])
            if self._is_pause_due(_STEP_WORK):
                yield
        stop = _worth(node)
        for hand in range(len(table)):
            if table[hand] == _NO_STEP:
                table[hand] = stop
        return table

    def _arrival(self, node: Node, dice: int, trails: int) -> Generator[None, None, Table]:
        """Return each hand's worth on reaching a space. On C or R, each is improved first."""
        if not (dice and trails) or GOAL in node[2:4]:
            return _flat_table(_worth(node), dice)
        table = self.first_steps.get(node)
        if table:
            return table
        table = yield from self._table(node, dice, trails)
        label = self.view.card.labels[node[0]]
        if label == CHANGE_SPACE:
            best = [max([table[hand] for hand in six]) for six in zip(*self.grown[dice - 1])]
            self.work += 6 * len(best)
            yield from self._raise_worths(table, best, dice, range(6))
        elif label == REROLL_SPACE:
            means = yield from self._means(table, dice)
            for size in range(1, dice + 1):
                yield from self._raise_worths(means[size], means[size - 1], size, range(6))
        if dice == len(self.grown) - 1:
            self.first_steps[node] = table
        return table

    def _means(self, table: Table, dice: int) -> Generator[None, None, list[Table]]:
        """Return a table for each count of dice kept: the mean worth of rolling the rest."""
        means = [table]
        for size in range(dice - 1, -1, -1):
            if self._is_pause_due(6 * _HANDS[size]):
                yield
            sixes = zip(*self.grown[size])
            table = array("h", [sum([table[hand] for hand in six]) // 6 for six in sixes])
            means.insert(0, table)
        return means

    def _raise_worths(
        self, table: Table, smaller: Sequence[int], dice: int, faces: Sequence[int]
    ) -> Generator[None, None, None]:
        """Make each hand worth at least what it is without a die of these faces."""
        for face in faces:
            if self._is_pause_due(len(smaller)):
                yield
            for hand, worth in zip(self.grown[dice - 1][face], smaller):
                if worth > table[hand]:
                    table[hand] = worth

    def _is_pause_due(self, work: int) -> bool:
        """Count the work, and return whether it is time for a pause."""
        self.work += work
        if self.work <= _WORK_PER_PAUSE:
            return False
        self.work = work
        return True
