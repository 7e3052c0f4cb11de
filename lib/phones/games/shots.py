"""Jets' shots on the page: their odds, the buttons that fire them, and real dice."""

from __future__ import annotations

from engine.actions import FIRE
from engine.jets.phases import ATTACKING, HITS
from phones.asks import Ask
from phones.games.presenter import odds_of
from ui.flows import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Action
    from engine.jets.advanced import State as Advanced
    from engine.jets.fighters import Fighter
    from engine.jets.rules import State
    from games.table import Table
    from phones.asks import Json
    from phones.games.planes import Move
    from phones.server import Steps

    Terms = tuple[int, int, int, int]  # a shot's target, range, weapon and cloud


def as_advanced(state: State) -> Advanced | None:
    return state if state.advanced else None  # type: ignore[return-value]


def describe_arms(fighter: Fighter) -> Json:
    from engine.jets.arms import ABILITIES, WEAPONS
    from engine.jets.blurbs import describe_ability, describe_weapon

    weapon, ability = fighter.weapon, fighter.ability
    arms: Json = {}
    if weapon:
        row = WEAPONS[weapon]
        arms["weapon"] = {"name": row.name, "text": describe_weapon(weapon)}
        arms["allRound"] = row.furthest if row.all_round else 0
    if ability:
        arms["ability"] = {"name": ABILITIES[ability].name, "text": describe_ability(ability)}
    return arms


def terms(state: State, shot: Action) -> Terms:
    if advanced := as_advanced(state):
        return advanced.terms(shot)
    return shot[1], shot[2] if shot[2:] else state.shot_range(state.active, shot[1]), 0, 0


def _in_words(shot: Terms) -> str:
    _, band, weapon, cloud = shot
    words = f"range {band}"
    if weapon:
        from engine.jets.arms import WEAPONS

        words += ", " + WEAPONS[weapon].name
    return words + ", in cloud" * cloud


def odds(state: State, shot: Terms, dice: tuple[int, int] | None = None) -> Json:
    """Return the odds of the active fighter's shot, with its `dice` if those are settled."""
    piece, advanced, per_hit = state.active, as_advanced(state), 1
    target, band, weapon, cloud = shot
    if advanced:
        from engine.jets.arms import WEAPONS

        dice = dice or advanced.pools(piece, target, band, weapon, cloud)
        per_hit = WEAPONS[weapon].damage
    dice, hp = dice or state.pools(piece, target, band), state.hp[target]
    title = f"{state.names[piece]} at {state.names[target]}, {_in_words(shot)}"
    return odds_of_dice(title, dice + (per_hit, hp), hp)


def declared_odds(state: State) -> Json:
    advanced = as_advanced(state)
    arms = (advanced.weapon, advanced.clouded) if advanced else (0, 0)
    return odds(state, (state.target, state.band) + arms, state.declared_pools())


def odds_of_dice(title: str, attack: tuple[int, ...], hp: int = 0) -> Json:
    """Return a shot's odds. `attack` holds the terms of an ATTACKED event."""
    from engine.jets.odds import damage_ways

    return odds_of(f"{title}: {attack[0]} v {attack[1]} dice", damage_ways(*attack), hp)


def offer_shots(ask: Ask, move: Move) -> Steps[None]:
    """Offer each shot as one tap, which gives its target, range and weapon."""
    state = move.landed
    for action in state.choices():
        if action[0] == FIRE:
            yield True
            shot = terms(state, action)
            ask.offer(
                "R" + _in_words(shot)[1:],
                move.clear_then(action),
                group="Fire at " + state.names[shot[0]],
                target=shot[0],
                odds=odds(state, shot),
            )


def ask_hits(state: State, table: Table) -> Ask:
    """Ask how many of the real dice count."""
    dice, is_attack = state.dice_due(), state.phase == ATTACKING
    roller = state.active if is_attack else state.target
    prompt = f"{table.name(state.owners[roller])}: roll {counted(dice, 'die', 'dice')}."
    detail = (
        None
        if is_attack
        else f"There {'is' if state.hits == 1 else 'are'} {counted(state.hits, 'hit')} to block."
    )
    ask = Ask(prompt + " How many show 4, 5 or 6?", piece=roller, detail=detail)
    for count in range(dice + 1):
        ask.offer(counted(count, "hit" if is_attack else "block"), [(HITS, count)])
    return ask
