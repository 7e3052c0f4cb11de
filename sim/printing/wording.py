"""What the rules sheets say, with the match's own numbers. Paragraphs may use <b>."""

from dataclasses import dataclass

from engine.baron.odds import COUNTER, REACH
from engine.biplanes.rules import BARRELS
from engine.cubes import GOAL
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.blurbs import describe_ability, describe_weapon
from engine.jets.odds import SUCCESS
from engine.jets.settings import MAX_FIGHTERS, MAX_SQUAD
from engine.setup import Setup
from sim.inputs.missions import LETTERS, describe_goals
from sim.printing.maneuvers import STEP

RULING = "(R)"
_LONGEST_GOALS = 400  # letters; more would not fit the sheet
_CARD_CREDIT = (
    "The game is Beagle and Baron, an air board game on one card. Its map was not to be had: "
    "the built-in card, these words and the pictures are Tallyho's own."
)


@dataclass(frozen=True)
class Rules:
    sections: dict[str, list[str]]
    credit: str
    title: str = "How to play"


def jets(setup: Setup) -> Rules:
    edges = ("A the near one", "B the far one", "C the left", "D the right")[: setup["players"]]
    turning = (
        "Turns follow the curved templates (R)."
        if setup["turns"] == "curved"
        else "To turn, swing a straight template by 45° or 90° about the front mark."
    )
    farthest = (
        "anything further is range 3"
        if setup["range"] == "unlimited"
        else f"up to {3 * STEP} mm, range 3; further is too far"
    )
    keeper = "on the handheld" if setup["dials"] == "device" else "on its paper dial"
    bumping = (
        "By a house rule, you then slide straight back until you are just clear. Flying over a "
        "base is safe (R)."
        if setup["bump"] == "back"
        else "Nobody is pushed aside, and flying over a base is safe (R)."
    )
    sections = {
        "The aim": [
            "Guess where the enemy will fly, and get there with your guns pointing at them. "
            + _jets_aim(setup),
        ],
        "Get ready": [
            f"Mark out {_table(setup)} (R). {_jets_squads(setup)} "
            "<b>HP</b> is the damage that brings one down, "
            "<b>ATK</b> its attack dice and <b>DEF</b> its defence dice.",
            f"Each player has an edge: {', '.join(edges)}. {_jets_deployment(setup)}",
        ],
        "Every round": [
            f"<b>1. Plan.</b> Secretly pick a maneuver from each fighter's card, {keeper}.",
            "<b>2. Roll</b> a die each. The best roll goes first; a tie for best rolls again (R).",
            "<b>3. Fly.</b> Go round in letter order. On your go, pick one fighter that has not "
            "flown, show its maneuver, move it, and shoot if you like. Carry on until all "
            "have flown.",
        ],
        "Moving": [
            "Put the template between the base's front guides. Lift the base, and set it down with "
            f"its rear guides at the other end. Each speed is {STEP} mm. {turning}",
            "<b>Over the edge?</b> Even one corner out (R), and the fighter is lost.",
            "<b>Landed on someone?</b> Friend or foe, you both lose 1 HP and cannot shoot again "
            f"this round. {bumping}",
        ],
        "Shooting": [
            f"<b>1. Aim.</b> Some part of the enemy's base must lie in your {setup['arc']}° arc "
            "(R). You can shoot past other fighters (R).",
            f"<b>2. Measure</b> between the closest points of the bases. Up to {STEP} mm is "
            f"range 1; up to {2 * STEP} mm, range 2; {farthest}.",
            "<b>3. Attack.</b> Roll your ATK dice, and one more at range 1. Count the dice that "
            f"show {SUCCESS} or more: those are hits.",
            "<b>4. Defend.</b> The enemy rolls their DEF dice, and one more at range 3. Every "
            f"{SUCCESS} or more blocks a hit.",
            "<b>5. Damage.</b> Each hit left costs 1 HP. At 0, take the fighter away right then.",
        ],
        "Close calls": [
            "If a sheet of card would not slip between two things (0.25 mm), they touch. Just "
            "touching is enough to collide, to be in arc, or to be in the nearer range (R).",
        ],
    }
    credit = (
        "Jets is our name for a print-and-play fighter jet game, itself inspired by Attack Wing "
        "and X-Wing. The built-in fighter stats, the sizes of base, arc and table, these words "
        "and the pictures are ours: if you own the game, use the stats on its bases."
    )
    return Rules(sections, credit)


def _jets_aim(setup: Setup) -> str:
    draw = "If nobody is left, it is a draw (R)."
    if setup.title:
        goals = " ".join(f"{goal}." for goal in describe_goals(setup))
        if len(goals) > _LONGEST_GOALS:
            goals = "The mission's sheet says how each side wins."
        return f"{goals} {draw}"
    limit = f" After round {setup['rounds']}, the most HP wins: a house rule."
    return f"Win by being the only player left in the sky. {draw}" + limit * bool(setup["rounds"])


def _jets_squads(setup: Setup) -> str:
    sizes = [sum(bool(piece.dial) for piece in squad) for squad in setup.squads]
    shares = ", ".join(f"{size} for {name}" for name, size in zip(LETTERS, sizes, strict=False))
    if setup.title:
        return f"Take the fighters on the mission's sheet: {shares}."
    usual = "two fighters each" if set(sizes) <= {2} else f"this kit's fighters ({shares})"
    return f"Take {usual}, or agree on 1 to {MAX_SQUAD} (at most {MAX_FIGHTERS} in all)."


def _jets_deployment(setup: Setup) -> str:
    where = f"wholly within {setup['zone']} mm of yours (R), square or diagonal to it"
    if not (setup.starts or setup.terrain):
        return f"Take turns to put one fighter {where}, touching no other."
    mapped = "Set out what is on the mission's map."
    if len(setup.starts) == sum(map(len, setup.squads)):
        return mapped
    return f"{mapped} Take turns to put any other fighter {where}, touching no piece and no peak."


def advanced_jets() -> Rules:
    sections = {
        "Reversals": [
            "Fly <b>U1</b>, <b>U2</b> or <b>U3</b> with the straight template, and then turn on "
            "the spot to face the way you came. You have one attack die fewer in that round, but "
            "never none. After a collision, slide first and then turn."
        ],
        "Weapons": [
            "Attack with your guns or your weapon. A weapon rolls its own dice, and range gives "
            "neither side a die. Its shot is spent once you declare it.",
            *(
                f"<b>{row.name.capitalize()}.</b> {describe_weapon(weapon)}"
                for weapon, row in enumerate(WEAPONS)
                if weapon
            ),
        ],
        "Abilities": [
            f"<b>{row.name.capitalize()}.</b> {describe_ability(ability)}"
            for ability, row in enumerate(ABILITIES)
            if ability
        ],
        "Clouds and peaks": [
            "You can fly and shoot across both. A piece that touches a <b>cloud</b> has one more "
            "defence die.",
            "End a move touching a <b>peak</b>, and you lose 1 HP and cannot shoot in that round, "
            "even if armour saves the HP. Judge this last, after any collision and slide.",
        ],
        "Targets": [
            "A target never moves or shoots, but can be shot and flown into. A player with only "
            "targets left is out."
        ],
        "Sides and goals": [
            "Team-mates win together, and cannot shoot each other. Any one of a side's goals wins.",
            "<b>Destroy</b> all the pieces named. <b>Escape</b> with the fighter named, past the "
            "edge opposite its own. <b>Hold</b> out with any fighter until the last round ends.",
            "Judge destroy and escape first: two at once are a draw. Then look for a last side "
            "flying, and then at the round limit.",
        ],
    }
    credit = "Every rule on this page is Tallyho's own, and none is in the original game."
    return Rules(sections, credit, "The advanced rules")


def biplanes(setup: Setup) -> Rules:
    length = setup["template length"]
    ramming = (
        "No ramming: you may collide only if both barrel rolls, and the template at every 15° "
        "step, would collide or leave the table (R)."
        if setup["ramming"] == "forced"
        else "By your house rule, you may ram on purpose."
    )
    ending = ["One plane left wins. If the last ones go down together, it is a draw."]
    if setup["rounds"]:
        ending.append(
            f"By your house rule, play stops after round {setup['rounds']}: most barrels wins, "
            "and a tie is a draw."
        )
    sections = {
        "The aim": [
            "Line up your nose on another plane, and knock its barrels off. Stay up longest."
        ],
        "Get ready": [
            f"Mark out {_table(setup)} (R). Everyone takes a plate and {BARRELS} barrels. The "
            "oldest player is A, then B and so on, clockwise.",
            "From A on, put your plate down wherever you like, facing any way, clear of the "
            "others (R).",
        ],
        "On your turn": [
            "Turns go in letter order. You <b>must move</b>, in one of two ways. Then you may "
            "take <b>one shot</b>.",
            "<b>Fly.</b> Hold one end of the template at your front mark, and swing it any way "
            "you like. Set your plate down at the other end, rear mark first, facing along it.",
            f"<b>Barrel roll.</b> Slide {length / 2:g} mm ahead and {length / 4:g} mm to the left "
            "or right, without turning.",
            "Your plate has to end up on the table (R).",
        ],
        "Collisions": [
            "You collide with a plane if your template or your plate touches it. Finish the move; "
            "you each lose a barrel, and may still shoot (R).",
            "In a barrel roll only the landing matters, and your template ignores a plate that "
            "you started against (R). A gap under 0.25 mm is a touch (R).",
            ramming,
        ],
        "Shooting": [
            f"Guns point dead ahead and reach two templates, {2 * length} mm. Pick any plate on "
            "that centre line, even one behind another (R).",
            "Roll a die, then your target rolls one. Odd is <b>red</b>; even is <b>green</b>. "
            "If the colours match, they dodge. If not, they lose a barrel.",
        ],
        "Going down": [
            "Out of barrels? You fly and shoot until the round is over, so take someone with "
            "you. Then you crash.",
            *ending,
        ],
    }
    credit = "The game is Biplanes ATTACK! The sizes, these words and the pictures are ours."
    return Rules(sections, credit)


def duel() -> Rules:
    sections = {
        "The aim": [f"Chase your rival round the card. Score {GOAL} hits first, and you win."],
        "Get ready": [
            "The Beagle takes a double-ringed space on either side, and the Baron the other one "
            "on that side. Roll a die: the Beagle starts on odd, the Baron on even (R).",
        ],
        "On your turn": [
            "You have three dice, and roll them one by one. Those still in your hand are your "
            "<b>reserve</b>. Die one is a move. Before each of the others, call <b>move</b>, "
            "<b>fire</b> or <b>stop</b>.",
        ],
        "Moving": [
            "<b>1:</b> you stay, and your guns jam for this turn. You may still dive (R).",
            "<b>6:</b> you stay, and your turn is over.",
            "<b>2 to 5:</b> follow just that many paths. Never go back to a space that you have "
            "been on in this move (R), and never through your rival. Pay a reserve die for each "
            "of your rival's marks on those paths (R); with none to pay, that path is shut.",
            "If you can move, you have to. If you cannot, the die is wasted (R).",
        ],
        "Diving": [
            f"Finish a move on your rival, and they roll. With {COUNTER} or more they turn the "
            "tables: 1 hit for them, and your turn is over. Otherwise it is <b>2 hits</b> for "
            "you, and if you roll again it must be to move.",
        ],
        "Firing": [
            "Count the paths to your rival by the shortest way with no exit and none of their "
            f"marks. It must be {REACH} or fewer; on the same space it is 0 (R).",
            "Roll, and take that count away. If nothing is left, you miss. Otherwise your rival "
            "has to roll more than what is left, or you score <b>1 hit</b>.",
        ],
        "The ruse": [
            "Once in a move (R) you may take an exit, as one path, and turn the card over. Your "
            "rival rolls, and lands on the space with that number that is fewest paths from you. "
            "They choose if there is a tie, and landing on you is no dive (R). Your turn goes on.",
        ],
    }
    return Rules(sections, _CARD_CREDIT)


def solo(setup: Setup) -> Rules:
    hard, dice = setup["level"] == "hard", 5 if setup["level"] == "normal" else 4
    reroll = "There is no second try." if hard else "You may roll the whole lot again, once."
    sections = {
        "The aim": [
            f"You are the Beagle. Collect {GOAL} points before the Baron does. The game stops the "
            "moment that either of you gets there.",
        ],
        "Get ready": [
            f"On {setup['level']} you play with <b>{dice} dice</b>. Roll them, and put "
            "your counter on any space, front or back, that shows one of those numbers. Then pick "
            "the dice up again (R).",
        ],
        "Every round": [
            "<b>1. The Baron gains a point</b>, unless this is the first round or you pulled a "
            "ruse in the last one.",
            f"<b>2. Roll</b> your dice. {reroll}",
            "<b>3. Fly</b>, one path at a time, paying one die for each. You have to keep going "
            "for as long as you can pay. Each path may be used once in a round, whichever way.",
        ],
        "What a space costs": [
            "<b>1 to 6:</b> a die with that number.",
            "<b>EVEN:</b> a 2, 4 or 6. <b>ODD:</b> a 1, 3 or 5.",
            "<b>C:</b> any die. Then you may turn one die in your hand to the face you want.",
            "<b>R:</b> any die. Then you may roll again as many of your dice as you like.",
            "Use a C or an R as you arrive, or lose it. Starting a round there gives nothing (R).",
        ],
        "Along the way": [
            "<b>A bone</b> on your path (R) is a point for you.",
            "<b>A mustache</b> is a point for the Baron.",
            "<b>An exit</b> is a ruse: turn the card over, and pay for the space that it leads to.",
        ],
    }
    return Rules(sections, _CARD_CREDIT)


def _table(setup: Setup) -> str:
    return f"{setup['table width']} × {setup['table depth']} mm of table"
