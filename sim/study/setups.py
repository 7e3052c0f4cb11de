"""How the fuzz starts a match or a mission: with the choices of its setup left to chance."""

from sim.handheld.player import TITLES
from sim.study.monkey import Monkey

_SEATS = {"jets": "Player B", "biplanes": "Plane B", "baron": "Baron"}
_MOST_PLAYERS = {"jets": 4, "biplanes": 6}
_MISSIONS = 10
_LONGEST_BRIEFING = 30  # pages


def start_match(monkey: Monkey, game: str, is_large: bool = False) -> None:
    """Start a match from the home screen. A large one has the most players, and no round limit."""
    chance = monkey.chance
    mode = chance.choice(("table", "tracked", "tracked"))
    monkey.pick(TITLES[game])
    monkey.set("Mode", mode)
    if most := _MOST_PLAYERS.get(game):
        players = most if is_large else chance.randint(2, most)
        monkey.set("Players", players)
    if game == "jets" or (game != "solo" and mode == "tracked"):
        monkey.set(_SEATS[game], chance.choice(("human", "human", "rookie", "ace")))
    if most:
        _house_rules(monkey, game, has_teams=players > 2, may_limit=not is_large)
    elif mode == "tracked" or game == "solo":
        monkey.point_at("Card")
        _turn_at_random(monkey)
    monkey.set("Mode", mode)  # seating a pilot changes it
    _press_start(monkey)


def start_mission(monkey: Monkey) -> None:
    monkey.pick("Jets missions")
    monkey.point_at("Random mission", "up")
    if listed := monkey.chance.randrange(_MISSIONS + 1):
        monkey.press(*["down"] * (listed + 1))
    monkey.open_mission("")
    if monkey.chance.random() < 0.3:
        monkey.pick("Briefing")
        for _ in range(_LONGEST_BRIEFING):
            if not monkey.sees("* Briefing"):
                monkey.press("a")
    for row in ("You fly", "Player B", "Mode"):
        monkey.point_at(row)
        _turn_at_random(monkey)
    _press_start(monkey)


def _house_rules(monkey: Monkey, game: str, has_teams: bool, may_limit: bool) -> None:
    chance = monkey.chance
    if has_teams and chance.random() < 0.6:
        monkey.pick("Teams")
        monkey.press("right", "down", "down", "right", "a")
        if monkey.sees("Someone must"):
            monkey.press("a", "right", "a")
    if game == "jets":
        monkey.set("Rules", chance.choice(("basic", "advanced")))
        if monkey.sees("Rules  <advanced>"):
            monkey.point_at("Terrain")
            _turn_at_random(monkey)
        if chance.random() < 0.5:  # the default squads have few of the weapons and abilities
            monkey.pick("Squads")
            monkey.point_at("Deal", "up")
            monkey.press("a")
            if not monkey.sees("* Deal fair"):
                monkey.press("down", "a")
            monkey.press("b")
    monkey.pick("More settings")
    monkey.point_at("Rounds")
    monkey.press("hold-left", *["right"] * (may_limit * chance.choice((0, 0, 1, 3))))
    for row in ("Dials", "Bump") if game == "jets" else ("Aim",):
        monkey.point_at(row)
        _turn_at_random(monkey)
    monkey.press("b")


def _turn_at_random(monkey: Monkey) -> None:
    monkey.press(*["right"] * monkey.chance.randrange(3))


def _press_start(monkey: Monkey) -> None:
    chance = monkey.chance
    monkey.set("Dice", chance.choice(("device", "device", "real")))
    monkey.point_at("Start")
    monkey.commit()
    for question in ("Drop it and start", "Erase it"):
        if monkey.sees(question):
            monkey.point_at(question)
            monkey.commit()
    if monkey.sees("By hand") and chance.random() < 0.4:
        monkey.pick(chance.choice(("By hand", "By hand", "Measures")))
        monkey.mash(20)
