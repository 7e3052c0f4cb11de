"""Plays by the page's protocol alone, knowing no rule."""

import json

UNWANTED = ("Back", "Start again", "Blocked")


def any_answer(rng, ask, is_refused):
    """Return an answer at random, leaning to shots so that the match ends."""
    if "parts" in ask:
        return [_any_index(rng, part["choices"]) for part in ask["parts"]]
    while True:
        index = _any_index(rng, ask["choices"])
        choice = ask["choices"][index]
        if "free" not in choice:
            return [index]
        free = choice["free"]
        if free["kind"] == "swing":
            answer = [index, rng.choice([free["angle"], rng.randint(free["least"], free["most"])])]
        else:
            x, y, heading = choice["ghost"]
            answer = [index, x + rng.randint(-30, 30), y + rng.randint(-30, 30), heading]
        if not is_refused(answer):
            return answer


def _any_index(rng, choices):
    def weight(choice):
        if choice["label"].startswith(UNWANTED):
            return 0.3
        return 6 if "odds" in choice or choice["label"] == "Bone" else 1

    return rng.choices(range(len(choices)), list(map(weight, choices)))[0]


class SharedPage:
    """The page of a board whose network is "page". `run` lets the main loop catch up."""

    def __init__(self, call, run):
        self._call, self._run = call, run

    def ask(self, method, target):
        steps = self._call(method, target)
        try:
            while True:
                next(steps)
        except StopIteration as done:
            status, text = done.value
        return status, json.loads(text) if status == 200 else text

    def get(self, target):
        status, reply = self.ask("GET", target)
        assert status == 200, reply
        return reply

    def own(self):
        """Return the part of the first seat that is asked, or None if the match is over."""
        self._run()
        match = self.get("/view")["match"]
        if match["over"]:
            return None
        assert match["asked"], match
        return self.ask("POST", "/seat?seat=" + "ABCDEF"[match["asked"][0]])[1]["own"]

    def answer(self, own, *numbers):
        pick = ",".join(map(str, numbers))
        return self.ask("POST", f"/answer?seat={own['letter']}&ticket={own['ticket']}&pick={pick}")

    def play(self, rng, most=3000):
        """Play to the end. Return every question that was asked."""
        asks = []
        while own := self.own():
            target = f"/try?seat={own['letter']}&pick="
            answer = any_answer(
                rng,
                own["ask"],
                lambda tried: self.get(target + ",".join(map(str, tried))).get("refusal"),  # noqa: B023
            )
            status, reply = self.answer(own, *answer)
            assert status == 200, (own["ask"], answer, reply)
            asks.append(own["ask"])
            assert len(asks) < most
        return asks

    def history(self):
        steps, first, length = [], 0, self.get("/view")["match"]["length"]
        while first < length:
            chapter = self.get(f"/history?from={first}")
            steps, first = steps + chapter["steps"], chapter["to"]
        return steps
