"""Store format 2 under power cuts, flipped bits and compactions, against a plain model."""

import copy
import random
import re

import pytest

from engine import GAMES, Refused
from engine.actions import CLEAR, LOOK, PASS, ROLL, UNDO
from engine.luck import count_luck
from engine.match import Match
from engine.packing import pack
from matches import CASES, case_card, random_action, random_setup
from saves import compaction
from saves import store as kinds
from saves.journal import DAMAGED, Journal
from saves.matches import begin, fits, in_the_way, read_match, remember
from saves.saver import MATCH_ROOM
from saves.setups import last_setup
from saves.store import COUNTERS, FIRST_FIGHTER, PREFERENCES, RESULT, SEEN, SHRUNK, Store
from sim.handheld.flash import Flash, PowerCut
from sim.saves.stores import open_saver
from stores import (
    CARD,
    LARGEST_RECORDS,
    Host,
    described,
    jets,
    plain,
    quiet_action,
    replayed,
    saved_image,
)


def everything(flash):
    """All that a store says."""
    store, matches = Store(flash), {}
    for slot in store.slots:
        try:
            setup, _, log = read_match(store, slot)
        except Refused:
            continue
        counts = log.redeal, log.undos, log.looks, log.looked_at, log.origin
        said = described(setup), [log[at] for at in range(len(log))], counts
        matches[GAMES[slot.game]] = said, slot.unseen, slot.result, slot.is_open
    records = {kind: record for kind, record in store.kept.items() if kind < kinds.LAST_SETUP}
    setups = {game: described(last_setup(store.kept, game)) for game in GAMES}
    return {"matches": matches, "records": records, "setups": setups, "results": store.results}


def note(game, kind, payload=b""):
    return lambda saver: saver.store.note(game, kind, payload)


WRITES = {
    "first record": lambda saver: saver.keep(COUNTERS, bytes(8)),
    "start with fighters": lambda saver: begin(saver, jets("Überjäger ¥T", "Wasp")),
    "action": note("jets", PASS),
    "long entry": note("jets", ROLL, pack([6] * 9)),
    "longest entry": note("jets", 23, b"\xff" * 15),
    "entry in a block": note("jets", 13, bytes(range(16))),
    "verb from 128": note("jets", 200, b"\xa5T" + b"\xff" * 13),
    "look": note("jets", LOOK),
    "seen": note("jets", SEEN),
    "undo": note("jets", UNDO, pack((2, 1))),
    "second game": lambda saver: begin(saver, plain("solo")),
    "landmark": note("jets", CLEAR),
    "patch": lambda saver: saver.keep(COUNTERS, bytes(7) + b"\xfe"),
    "record": lambda saver: saver.keep(PREFERENCES, b"\1\0"),
    "edited setup": lambda saver: remember(saver, jets("Dart", "Wasp")),
    "result": note("solo", RESULT, pack((3, 1, 0, 0, 0))),
    "finished": lambda saver: saver.close("solo"),
}
STARTS = {"blank": b"\xff" * 4096, "1": saved_image("v1-jets"), "2": saved_image("v2-snapshot")}


def after_cut(image, write, lasts):
    """None if the write ends before the power does."""
    flash = Flash(image=image)
    flash.power_fails_after = lasts
    try:
        write(open_saver(flash))
    except PowerCut:
        assert flash.erases == 0
        return flash.image
    return None


def check_cuts(image, write, second_cuts):
    whole = Flash(image=image)
    before = everything(whole)
    write(open_saver(whole))
    after = everything(whole)
    allowed = [before, after]
    if (old := before["matches"].get("jets")) and write is WRITES["start with fighters"]:
        allowed.append(before | {"matches": before["matches"] | {"jets": (*old[:3], False)}})
        allowed.append(allowed[-1] | {"records": after["records"]})  # and it is not to be told of
    if (old := before["matches"].get("solo")) and write is WRITES["second game"]:
        allowed.append(before | {"matches": before["matches"] | {"solo": (*old[:3], False)}})
    assert before != after

    def check(torn):
        flash = Flash(image=torn)
        assert Store(flash).trouble is None
        assert (found := everything(flash)) in allowed
        if found != after:
            write(open_saver(flash))
            assert (everything(flash), Store(flash).trouble) == (after, None)

    for lasts in range(whole.bytes_programmed):
        check(torn := after_cut(image, write, lasts))
        for again in second_cuts(lasts):
            if twice := after_cut(torn, write, again):
                check(twice)
    return whole.image


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.slow
def test_a_cut_at_every_byte_of_every_kind_of_write_and_another_after_it(start, monkeypatch):
    monkeypatch.setattr("saves.saver.MATCH_ROOM", 0)  # appends only
    image = STARTS[start]
    for write in WRITES.values():
        # The second cut falls in the skip block, the landmark or the write itself.
        image = check_cuts(image, write, lambda lasts: [1 + lasts * 7 % 40])


@pytest.mark.parametrize("name", ["action", "look"])
def test_every_pair_of_cuts_in_the_first_write_to_a_version_1_store(name):
    flash = Flash(image=STARTS["1"])
    check_cuts(flash.image, WRITES[name], lambda lasts: range(1, 32))


def test_flipped_bits_show_nothing_that_never_was():
    flash = Flash()
    history = [everything(flash)]
    patches = [
        lambda saver, counts=counts: saver.keep(COUNTERS, bytes(counts))
        for counts in ([0] * 6 + [1, 254], [0] * 5 + [2, 1, 254])
    ]
    for write in [*WRITES.values(), *patches]:
        write(open_saver(flash))
        history.append(everything(flash))
    used = len(flash.image.rstrip(b"\xff"))
    for at in range(used):
        image = bytearray(flash.image)
        image[at] ^= 1 << at % 8
        flipped = Flash(image=bytes(image))
        found = everything(flipped)
        assert Store(flipped).trouble == DAMAGED or at >= used - 7
        for part in ("matches", "records", "setups"):
            for key, value in found[part].items():
                was = [moment[part].get(key) for moment in history]
                if part == "matches":  # the block that closes a match can outlive its last entries
                    value, was = value[:3], [one[:3] for one in was if one]
                assert value in was, (at, key)
        open_saver(flipped).keep(kinds.ROSTER, b"next")
        found["records"][kinds.ROSTER] = b"next"
        assert (everything(flipped), Store(flipped).trouble) == (found, None)


@pytest.mark.parametrize("seed", range(20))
def test_skimming_finds_the_items_that_reading_does_even_in_a_damaged_store(seed):
    chance, flash = random.Random(seed), Flash()
    journal = Journal(flash)
    while journal.append(
        chance.choice([*range(28), kinds.NAMES]), chance.randbytes(chance.randrange(5))
    ):
        pass
    image = bytearray(flash.image)
    for _ in range(seed):
        image[chance.randrange(len(image))] = chance.choice(b"\xa5T\x7f\xff\x00\x31")
    read, skimmed, found = Journal(Flash(image=image)), Journal(Flash(image=image)), []
    for kind, _ in skimmed.recover(lambda run, _: found.extend(run)):
        found.append(kind)
    assert found == [kind for kind, _ in read.recover()]
    assert (skimmed.at, skimmed.trouble) == (read.at, read.trouble)


def test_a_store_read_afresh_stands_as_it_did_when_it_was_written():
    chance, flash = random.Random(1), Flash()
    saver = open_saver(flash)
    begin(saver, plain("solo"))
    for _ in range(300):
        kind = chance.choice([ROLL, PASS, SEEN, SEEN, UNDO, LOOK, RESULT])
        saver.store.note("solo", kind, b"" if kind == SEEN else bytes(chance.randrange(6)))
        assert vars(Store(flash).latest()) == vars(saver.store.latest())


def test_a_block_with_a_damaged_first_byte_never_passes_for_an_entry():
    for padding in range(255):  # an entry's check depends on its address
        flash = Flash()
        saver = open_saver(flash)
        saver.keep(kinds.NAMES, bytes(padding))
        begin(saver, plain("solo"))
        at = saver.store.journal.end
        saver.keep(PREFERENCES, b"\1\0")
        for bit in range(8):
            image = bytearray(flash.image)
            image[at] ^= 1 << bit
            store = Store(Flash(image=bytes(image)))
            assert (store.trouble, list(store.entries(store.latest()))) == (DAMAGED, [])
            assert not store.latest().unseen


def test_a_fighter_lost_to_damage_is_not_replaced_by_another():
    flash = Flash()
    begin(open_saver(flash), jets("Anvil", "Wasp"))
    flash = Flash(image=flash.image.replace(b"Wasp", b"Wisp"))
    remember(open_saver(flash), jets("Anvil", "Dart"))
    assert "jets" not in everything(flash)["matches"]


def counts_of(match):
    log = match.log
    return match.state.pack(), log.redeal[:200], log.undos, log.corrections, log.looks


def run_model(seed, steps):
    """The model is each game's whole match, in memory, and a dict of the records."""
    rng, flash = random.Random(seed), Flash()
    saver, models, records, setups = Host(flash, CARD), {}, {}, {}
    for _ in range(steps):
        game, luck = rng.choice(GAMES), rng.random()
        saver.match = None
        if luck < 0.15:
            kind = rng.choice([PREFERENCES, COUNTERS, kinds.NAMES])
            for _ in range(rng.choice([1, 60])):
                record = bytearray(records.get(kind, bytes(8)))
                for _ in range(rng.randint(1, 2)):
                    record[rng.randrange(8)] = rng.randrange(256)
                records[kind] = bytes(record)
                saver.keep(kind, records[kind])
        elif luck < 0.25:
            if remember(saver, setup := random_setup(rng, "jets", "table")):
                setups["jets"] = setup
        elif luck < 0.3 or game not in models or models[game].state.over:
            setups[game] = random_setup(rng, game, rng.choice(("table", "tracked")))
            begin(saver, setups[game])
            models[game] = Match(setups[game])
        elif luck < 0.35:
            saver.close(game)
            del models[game]
        else:
            model, saver.match = models[game], replayed(saver.store, game)
            for _ in range(rng.choice([3, 150])):
                if not model.state.over:
                    step(rng, saver, model)
        if rng.random() < 0.5:
            saver = Host(flash, CARD)
        store = Store(flash)
        assert store.trouble is None
        assert (store.kept, store.open_games()) == (saver.store.kept, saver.store.open_games())
        assert set(store.open_games()) == set(models)
        assert {kind: store.kept[kind] for kind in records} == records
        for game, setup in setups.items():
            assert described(last_setup(store.kept, game)) == described(setup)
        for game, model in models.items():
            match = replayed(store, game)
            assert counts_of(match) == counts_of(model)
            assert described(match.setup) == described(model.setup)
            tail = [match.log[at] for at in range(len(match.log))]
            assert tail == [model.log[at] for at in range(len(model.log))][-len(tail) :] or not tail
            if match.log.origin:
                assert GAMES.index(game) in store.kept[SHRUNK]
                assert count_luck(match) == count_luck(model)
            else:
                assert len(tail) == len(model.log)
    return flash.erases


def step(rng, saver, model):
    luck, both = rng.random(), (saver.match, model)
    if luck < 0.03 and len(saver.match.log):
        steps = rng.randint(1, min(12, len(saver.match.log)))
        for match in both:
            match.rewind(len(match.log) - steps, True)
        saver.enter(UNDO, pack((steps, 1)))
    elif luck < 0.06:
        for match in both:
            match.log.note(LOOK, b"")
        saver.enter(LOOK)
    elif luck < 0.25:
        saver.enter(SEEN)
    else:
        action = random_action(rng, model.state)
        for match in both:
            match.perform(action)
        saver.enter(action[0], pack(action[1:]))


@pytest.mark.parametrize("seed", range(2))
def test_matches_records_and_compactions_against_a_model(seed):
    assert run_model(seed, 60) > 1


def full_of(game):
    saver = Host(flash := Flash(), CARD)
    begin(saver, plain(game))
    saver.match = Match(plain(game))
    while saver.store.journal.room > 40:
        saver.play(quiet_action(saver.match.state))
    return flash, saver


def fill_up(saver):
    while saver.store.note(saver.match.setup.game, SEEN):
        pass


def test_an_action_that_finds_no_room_is_still_to_be_shown():
    flash, saver = full_of("biplanes")
    fill_up(saver)
    saver.play(quiet_action(saver.match.state))
    assert flash.erases == 1
    assert Store(flash).latest().unseen


@pytest.mark.parametrize("kind", [UNDO, LOOK, RESULT])
def test_an_entry_that_finds_no_room_counts_once(kind):
    flash, saver = full_of("biplanes")
    saver.enter(RESULT, b"\x10")
    fill_up(saver)
    if kind == UNDO:
        saver.match.rewind(len(saver.match.log) - 20, True)
    elif kind == LOOK:
        saver.match.log.note(LOOK, b"")
    expected = copy.deepcopy(counts_of(saver.match))
    saver.enter(kind, {UNDO: pack((20, 1)), LOOK: b"", RESULT: b"\x11"}[kind])
    store = Store(flash)
    assert (flash.erases, counts_of(replayed(store, "biplanes"))) == (1, expected)
    assert store.latest().result == {UNDO: b"", LOOK: b"\x10", RESULT: b"\x11"}[kind]


def test_counters_in_the_middle_of_a_match_cost_it_no_history():
    saver = Host(flash := Flash())
    begin(saver, plain("biplanes"))
    saver.match = Match(plain("biplanes"))
    for count in range(1000):
        saver.keep(COUNTERS, bytes((count % 256, 0)))
        if count % 10 == 0:
            saver.play(quiet_action(saver.match.state))
    assert flash.erases
    assert len(replayed(Store(flash), "biplanes").log) == 100


def test_another_games_bad_action_does_not_stop_this_match():
    saver = Host(flash := Flash())
    begin(saver, plain("solo"))
    for _ in range(300):
        saver.store.note("solo", 1, pack([0]))  # a correction that lacks a number
    begin(saver, plain("biplanes"))
    saver.match = Match(plain("biplanes"))
    while flash.erases < 2:
        saver.play(quiet_action(saver.match.state))
    assert Store(flash).open_games() == ["biplanes", "solo"]


def test_a_shrunk_match_that_is_replaced_is_not_told_of():
    _, saver = full_of("biplanes")
    saver.make_room()
    assert saver.take_shrunk() == ["biplanes"]
    begin(saver, plain("biplanes"))
    assert not saver.kept(SHRUNK)


def test_each_fighter_is_stored_once():
    saver = open_saver(flash := Flash())
    for _ in range(3):
        remember(saver, jets("Anvil", "Wasp", "Wasp", "Anvil"))
        begin(saver, jets("Anvil", "Anvil", "Wasp", "Wasp"))
    assert (flash.image.count(b"Anvil"), flash.image.count(b"Wasp")) == (1, 1)


def long_names(rng, count=8):
    """As long as may be saved, and none the same."""
    return [f"{rng.randrange(10**6):06}" + "é" * 58 for _ in range(count)]


@pytest.mark.parametrize("longest", [False, True])
def test_ever_new_fighters_never_fill_the_store_or_its_32_records(longest):
    rng, saver = random.Random(1), open_saver(flash := Flash(), CARD)
    for kind, record in LARGEST_RECORDS.items() if longest else ():
        saver.keep(kind, record)
    flown = None
    for turn in range(60):
        names = long_names(rng) if longest else [f"F{turn}.{at}" for at in range(8)]
        setup = jets(*names)
        if rng.random() < 0.3:
            begin(saver, flown := setup)
        elif rng.random() < 0.3:
            saver.close("jets")
            flown = None
            continue
        else:
            if not longest:  # squads can be edited beyond what may start
                setup.squads += jets(*[name + "'" for name in names]).squads
            if not remember(saver, setup):
                assert longest and flown
                continue
        store = Store(flash)
        assert described(last_setup(store.kept, "jets")) == described(setup)
        assert not flown or described(replayed(store, "jets").setup) == described(flown)
        assert max(store.kept) < FIRST_FIGHTER + kinds.FIGHTERS


def test_names_too_long_to_save_are_refused_at_setup(switch_on, tmp_path):
    rows = [f"{at}{'戦' * 63},3,3,1,F1 F2" for at in range(8)]
    assert not fits(jets(*[row[:64] for row in rows]))
    (tmp_path / "long.csv").write_text("\n".join(["name,hp,atk,def,dial", *rows]), "utf-8")
    player = switch_on(settings={"TALLYHO_FIGHTERS": tmp_path / "long.csv"})
    player.pick("Jets")
    player.set("Players", 4)
    player.pick("Squads")
    for at in range(8):
        player.press(*["right"] * (at - at % 2), *["down"] * (1 + at % 2))
    player.press("b")
    assert player.sees("Not saved yet")
    player.press("a")
    player.pick("Start")
    assert "too long to save" in player.machine.text().replace("\n", " ")


def test_the_fullest_store_compacts_again_and_again(monkeypatch):
    def as_if_a_long_match_had_been_taken_back(*arguments, replay=compaction.replay):
        match = replay(*arguments)
        match.log.redeal += bytes([6]) * 1500
        return match

    monkeypatch.setattr(compaction, "replay", as_if_a_long_match_had_been_taken_back)
    rng, saver = random.Random(2), Host(flash := Flash(), CARD)
    for kind, record in LARGEST_RECORDS.items():
        saver.keep(kind, record)
    setups = [jets(*long_names(rng)), plain("biplanes"), plain("baron"), plain("solo")]
    setups[0]["mode"], setups[1]["players"] = "tracked", 6
    assert fits(setups[0])
    for setup in setups:
        assert not in_the_way(saver, setup.game, setup)
        begin(saver, setup)
    for game in GAMES * 2:
        saver.match, whole = replayed(saver.store, game), replayed(saver.store, game)
        for _ in range(400):
            erases = flash.erases
            whole.perform(action := quiet_action(whole.state, rng))
            saver.play(action)
            assert flash.erases == erases or saver.store.journal.room > 300
        assert replayed(Store(flash), game).state.pack() == whole.state.pack()
    assert flash.erases > 2
    assert {kind: Store(flash).kept[kind] for kind in LARGEST_RECORDS} == LARGEST_RECORDS


def test_twenty_rounds_fit_between_two_erases_beside_three_long_matches():
    rng, saver = random.Random(4), Host(flash := Flash(), CARD)
    for game in GAMES[1:]:
        begin(saver, plain(game))
        saver.match = Match(plain(game))
        while saver.store.latest().size < 700:
            saver.play(quiet_action(saver.match.state, rng))
    saver.match = None
    begin(saver, setup := jets("F38", "T009", "Dart", "Anvil"))
    saver.match, rounds = Match(setup), []
    while len(rounds) < 3:
        erases = flash.erases
        saver.play(quiet_action(saver.match.state, shoots=True))
        rounds += [saver.match.state.round] * (flash.erases - erases)
    assert min(rounds[1] - rounds[0], rounds[2] - rounds[1]) > 20
    assert len(Store(flash).open_games()) == 4


def test_an_erase_shrinks_nothing_while_there_is_room():
    saver = open_saver(flash := Flash(image=saved_image("v2-four")), CARD)
    before = everything(flash)
    saver.make_room()
    assert saver.take_shrunk() == []
    assert everything(flash) == before
    assert saver.store.journal.room >= MATCH_ROOM


def test_version_1_is_appended_to_and_rewritten_only_when_an_erase_is_due():
    image = saved_image("v1-biplanes")
    saver = Host(flash := Flash(image=image))
    saver.match = replayed(saver.store, "biplanes")
    while not saver.is_nearly_full:
        saver.play(quiet_action(saver.match.state))
    assert flash.erases == 0
    assert flash.image.startswith(image.rstrip(b"\xff"))
    saver.make_room()
    assert replayed(Store(flash), "biplanes").state.pack() == saver.match.state.pack()


def duel_that_fills_the_store(room):
    """On a card that the handheld does not have, beside a short match of Biplanes."""
    rng, saver = random.Random(5), Host(flash := Flash(), CARD)
    begin(saver, plain("biplanes"))
    setup = plain("baron")
    setup["mode"], setup.card = "tracked", case_card()
    begin(saver, setup)
    saver.match = Match(setup)
    while saver.store.journal.room > room:
        saver.play(quiet_action(saver.match.state, rng))
    return flash


@pytest.mark.parametrize("is_new", [False, True])
def test_a_match_that_cannot_shrink_goes_only_at_the_players_word(switch_on, is_new):
    flash = duel_that_fills_the_store(60)
    player, image = switch_on(flash), flash.image
    for answer in ("Keep it", "Drop it"):
        if is_new:
            player.pick("Jets", "Start")
        else:
            player.press("down", "a")
        assert player.sees("The save is full")
        player.press("a")
        player.pick(answer)
        if answer == "Keep it":
            assert flash.image == image
            player.press("power")
    player.play(40)
    assert "baron" not in Store(flash).open_games()


def test_with_its_card_it_shrinks_and_they_are_told_across_a_cut(switch_on):
    flash, card = duel_that_fills_the_store(60), {"TALLYHO_CARD": CARD}
    before = replayed(Store(flash), "baron").state.pack()
    player = switch_on(flash, settings=card)
    player.start("jets")
    for _ in range(2):
        assert "Your Beagle & Baron match can" in player.machine.text().replace("\n", " ")
        player.press("power", "a")
    player.press("a", "power", "a")
    assert not player.sees("The save was full")
    assert replayed(Store(flash), "baron").state.pack() == before


def test_a_long_match_without_its_card_is_carried_whole():
    flash = duel_that_fills_the_store(2000)
    before, saver = everything(flash)["matches"]["baron"], Host(flash)
    assert not in_the_way(saver, "biplanes")
    saver.match = replayed(saver.store, "biplanes")
    while flash.erases < 2:
        saver.play(quiet_action(saver.match.state))
    assert everything(flash)["matches"]["baron"] == before


def test_erasing_a_locked_store_keeps_what_was_set_meanwhile():
    saver = open_saver(flash := Flash(image=b"high scores".ljust(4096, b"\xff")))
    saver.keep(COUNTERS, b"\1\2")
    saver.keep(COUNTERS, b"\1\3")
    remember(saver, jets("Dart", "Wasp"))
    assert flash.bytes_programmed == 0
    saver.make_room()
    found = everything(flash)
    assert found["records"] == {COUNTERS: b"\1\3"}
    assert found["setups"]["jets"] == described(jets("Dart", "Wasp"))


def test_a_cards_layout_is_worked_out_once(monkeypatch, tmp_path):
    from readers import layout
    from readers.card import read_card
    from saves.cards import lay_out

    flash, calls, work_out = Flash(), [], layout.lay_out
    monkeypatch.setattr(layout, "lay_out", lambda card: calls.append(work_out(card)))
    bare = re.sub(r"(?m)^(space \S+ \S+) .*", r"\1", (CASES / "card.txt").read_text())
    (path := tmp_path / "card.txt").write_text(bare)
    cards = [read_card(str(path), lay_out=False) for _ in range(3)]
    for card in cards:
        lay_out(saver := open_saver(flash), card)
        saver.make_room()
    assert len(calls) == 1
    assert all((card.x, card.y) == (cards[0].x, cards[0].y) for card in cards)


def fault(name):
    return Flash(image=(CASES / "faults" / name).read_bytes())


def test_play_goes_on_in_the_releases_full_store(switch_on):
    player = switch_on(flash := fault("full-store.bin"))
    player.press("a", "a", "down", "a")
    player.play(30)
    assert flash.erases == 1


def screens_until_the_next_move(player):
    """From the home screen, or until the power fails."""
    screens = []
    while player.machine.running and not player.sees("Move which?"):
        assert len(screens) < 20
        player.press("up" if player.sees("Shoot") else "right" if player.sees("Measure") else "a")
        screens.append(player.machine.text())
    return screens


def test_the_roll_and_then_the_full_save_are_shown_across_a_cut(switch_on):
    player = switch_on(fault("full-before-shot.bin"), seed=1)
    player.press("a", "up", "right", "a", "power", "a")
    assert player.sees("B1→A1")
    player.press("a")
    assert player.sees("The save was full")
    player.press("power", "a")
    assert player.sees("The save was full")


@pytest.mark.slow
def test_they_are_shown_wherever_the_cut_falls(switch_on):
    uncut = screens_until_the_next_move(switch_on(flash := fault("full-before-shot.bin"), seed=1))
    assert ["B1→A1" in uncut[3], "The save was full" in uncut[4]] == [True, True]
    for lasts in [*range(8), *range(flash.bytes_programmed - 16, flash.bytes_programmed, 3)]:
        player = switch_on(cut := fault("full-before-shot.bin"), seed=1)
        cut.power_fails_after = lasts
        seen = screens_until_the_next_move(player)
        player.press("power")
        seen += screens_until_the_next_move(player)
        assert set(uncut) <= set(seen)  # a torn write brings the erase forward, before the roll
