"""The store, on flash that behaves as the RP2040's does."""

import json
import random

import pytest

import stores
from engine import GAMES, Refused
from engine.actions import CLEAR, FIRE, LOOK, MOVE, ROLL, UNDO
from engine.jets.fighters import Fighter
from engine.jets.rules import AIMING, DIAL
from engine.match import Match
from engine.packing import pack
from engine.setup import Setup
from matches import case_card, play_randomly, random_setup
from saves.journal import DAMAGED
from saves.matches import begin, read_match
from saves.saver import MATCH_ROOM
from saves.setups import last_setup, pack_setup
from saves.store import FIRST_FIGHTER, PREFERENCES, SEEN, Store
from sim.entry import ROOT
from sim.handheld.flash import Flash, PowerCut
from sim.handheld.player import TITLES
from sim.saves.stores import open_saver

SAVED = ROOT / "tests" / "saved"


def described(setup):
    fighters = []
    return pack_setup(setup, 0, lambda record: fighters.append(record) or 0), fighters


def contents(flash, game):
    """All that a store says of a game's match, or None."""
    store = Store(flash)
    if game not in store.open_games():
        return None
    try:
        setup, _, log = read_match(store, store.slot(game))
    except Refused:
        return None
    return described(setup), [log[at] for at in range(len(log))], log.redeal, log.undos


def resumed(flash):
    store = Store(flash)
    setup, _, log = read_match(store, store.latest())
    setup.card = case_card()
    match = Match(setup, log)
    match.catch_up()
    return match


def writes_of_a_match(game):
    """Each write that a whole match makes, with corrections, undos and a change of settings."""
    for seed in range(100):
        rng = random.Random(seed)
        match = Match(random_setup(rng, game, "tracked"))
        writes = [lambda saver, setup=match.setup: begin(saver, setup)]

        def append(kind, payload, writes=writes):
            writes.append(lambda saver: saver.store.note(game, kind, payload))

        for count, (action, _) in enumerate(play_randomly(rng, match, 110, corrections=0.05), 1):
            append(action[0], pack(action[1:]))
            if count % 25 == 0 and not match.state.over:
                match.rewind(len(match.log) - 3, True)
                append(UNDO, pack((3, 1)))
                writes.append(lambda saver, on=count % 2: saver.keep(PREFERENCES, bytes((3, on))))
        if match.state.over and len(writes) > 35:
            return writes, match
    raise AssertionError("no short match")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_cut_at_every_byte_of_every_write(game):
    writes, match = writes_of_a_match(game)
    flash = Flash()
    for write, following in zip(writes, [*writes[1:], lambda store: None], strict=True):
        image, before, start = flash.image, contents(flash, game), flash.bytes_programmed
        write(open_saver(flash))
        after, onward = contents(flash, game), Flash(image=flash.image)
        following(open_saver(onward))
        for lasts in range(flash.bytes_programmed - start):
            cut = Flash(image=image)
            cut.power_fails_after = lasts
            with pytest.raises(PowerCut):
                write(open_saver(cut))
            assert contents(cut, game) in (before, after)
            assert Store(cut).trouble is None
            write(open_saver(cut))
            following(open_saver(cut))
            assert contents(cut, game) == contents(onward, game)
            assert (cut.erases, Store(cut).trouble) == (0, None)
    assert resumed(flash).state.pack() == match.state.pack()


def test_cuts_upon_cuts_and_half_programmed_bytes():
    game = "baron"
    rng, (writes, _) = random.Random(1), writes_of_a_match(game)
    flash, whole = Flash(), Flash()
    for write in writes[:30]:
        for _ in range(2):
            before, trial = contents(flash, game), Flash(image=flash.image)
            write(open_saver(trial))
            changed = [at for at in range(4096) if trial.image[at] != flash.image[at]]
            stop = rng.choice(changed[:-1])
            torn = trial.image[:stop] + bytes([trial.image[stop] | rng.randrange(256)])
            flash = Flash(image=torn.ljust(4096, b"\xff"))
            if Store(flash).locked:  # the very first bytes: nothing yet says that they are ours
                flash = Flash()
            assert contents(flash, game) == before
        write(open_saver(flash))
        write(open_saver(whole))
        assert contents(flash, game) == contents(whole, game)
        if Store(flash).journal.room < 500:
            break


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_every_flipped_bit_leaves_a_state_that_the_match_was_in(game):
    flash, history = Flash(), [None]
    begin(open_saver(flash), random_setup(random.Random(0), game, "table"))  # an abandoned match
    abandoned = contents(flash, game)
    for write in writes_of_a_match(game)[0][:45]:
        write(open_saver(flash))
        history.append(contents(flash, game))
    used = len(flash.image.rstrip(b"\xff"))
    assert abandoned not in history
    for at in [*range(used + 24), 2000, 4095]:
        for bit in range(8):
            image = bytearray(flash.image)
            image[at] ^= 1 << bit
            flipped = Flash(image=bytes(image))
            found = contents(flipped, game)
            assert found in history
            if found != history[-1] and at < used - 20:  # the last entry may pass for a torn one
                assert Store(flipped).trouble == DAMAGED


def test_a_cut_during_an_erase_still_boots(switch_on):
    rng, flash = random.Random(2), Flash()
    for write in writes_of_a_match("jets")[0]:
        write(open_saver(flash))
    half_erased = [
        bytes(byte | rng.getrandbits(8) & rng.getrandbits(8) for byte in flash.image),
        b"\xff" * 100 + flash.image[100:],
        flash.image[:60].ljust(4096, b"\xff"),
        rng.randbytes(4096),
        bytes(4096),
    ]
    for image in half_erased:
        player = switch_on(Flash(image=image))
        if not player.sees("TALLYHO"):
            player.press("a")
        player.start("biplanes")
        if player.sees("Erase it"):
            player.pick("Erase it")
        player.press("down", "power", "a")
        assert player.sees("Blue: fly")


def test_twenty_rounds_fit_in_the_least_room_that_a_match_starts_with():
    """The most that four fighters can write: every activation a shot, with the largest pools."""
    setup = Setup("jets")
    setup["mode"] = "table"
    setup.squads = [[Fighter("Longname", 15, 6, 6, range(15))] * 2] * 2
    flash = Flash()
    saver = open_saver(flash)
    begin(saver, setup)
    while saver.store.journal.room >= MATCH_ROOM + 2 * 14:
        saver.store.note("jets", SEEN)
    begin(saver, setup)
    match = Match(setup)
    while match.state.round <= 20:
        state = match.state
        if state.dice_due():
            action = (ROLL, 5, 2) if state.dice_due() == 2 else (ROLL, *[4] * state.dice_due())
        elif state.phase == AIMING:
            action = (FIRE, state.enemies(state.active)[0], 3)
        else:
            action = next(one for one in state.choices() if one[0] in (DIAL, MOVE, CLEAR))
        match.play(action)
        assert saver.store.note("jets", action[0], pack(action[1:]))
        if action[0] == ROLL:
            assert saver.store.note("jets", SEEN)
    assert flash.erases == 0


def test_the_sector_is_erased_only_when_short_of_room_and_keeps_settings_and_setups():
    rng, flash = random.Random(3), Flash()
    saver = open_saver(flash)
    saver.keep(PREFERENCES, b"\2\0")
    setups = {}
    for _ in range(90):
        game = rng.choice(GAMES)
        setups[game] = random_setup(rng, game, "tracked")
        room, erases = saver.store.journal.room, flash.erases
        kinds = [kind for kind in saver.store.kept if kind >= FIRST_FIGHTER]
        begin(saver, setups[game])
        assert flash.erases == erases or room < MATCH_ROOM + 150 or len(kinds) > 24
        saver.close(game)
    assert flash.erases > 1
    store = Store(flash)
    assert store.kept[PREFERENCES] == b"\2\0"
    for game, setup in setups.items():
        assert described(last_setup(store.kept, game)) == described(setup)


@pytest.mark.parametrize("game", GAMES)
def test_a_snapshot_keeps_the_state_and_the_dice_to_be_dealt_again(game):
    writes, match = writes_of_a_match(game)
    saver = open_saver(flash := Flash(), stores.CARD)
    for write in writes:
        write(saver)
    undone = len(match.log) - len(match.log) // 3
    match.rewind(len(match.log) - undone, True)
    saver.note(game, UNDO, pack((undone, 1)))
    state, redeal, undos = match.state.pack(), match.log.redeal[:], match.log.undos
    while saver.store.note(game, LOOK):
        pass
    saver.make_room()
    assert saver.take_shrunk() == [game]
    again = resumed(flash)
    assert (again.state.pack(), again.log.redeal, again.log.undos) == (state, redeal, undos)


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.hex")), ids=lambda path: path.stem)
def test_every_released_save_still_opens(switch_on, tallyho, tmp_path, path):
    """Never remake these files: they are what users have in their boards."""
    image = bytes.fromhex(path.read_text()).ljust(4096, b"\xff")
    (tmp_path / "flash.bin").write_bytes(image)
    (tmp_path / "match.txt").write_text(tallyho("export", "--state", tmp_path)[1], encoding="utf-8")
    replayed = json.loads(tallyho("replay", tmp_path / "match.txt", "--json")[1])
    expected = json.loads(path.with_suffix(".json").read_text())
    assert {key: replayed[key] for key in expected} == expected
    player = switch_on(Flash(image=image))
    assert player.sees("Resume  " + TITLES[GAMES[Store(Flash(image=image)).latest().game]])
    player.pick("Resume")
    player.play()
    assert player.finished


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.hex")), ids=lambda path: path.stem)
def test_every_released_save_opens_whole_and_is_whole_after_an_erase(path):
    """What the release that wrote it read from it is in contents.json."""
    expected = json.loads((SAVED / "contents.json").read_text())[path.stem]
    flash = Flash(image=stores.saved_image(path.stem))
    for _ in range(2):
        store = Store(flash)
        assert store.trouble is None
        assert store.open_games() == list(expected["matches"])
        for game, numbers in expected["matches"].items():
            match = stores.replayed(store, game)
            assert [
                len(match.log),
                match.log.undos,
                list(match.log.redeal),
                match.state.pack(),
            ] == numbers
        for kind, record in expected["records"].items():
            assert store.kept[int(kind)].hex() == record
        assert {game: stores.described(last_setup(store.kept, game)) for game in GAMES} == expected[
            "setups"
        ]
        open_saver(flash).make_room()


@pytest.mark.parametrize("is_erased", [False, True])
def test_format_2_keeps_its_names_logbook_counters_and_four_matches(switch_on, is_erased):
    """Its logbook is part record, and part results that an erase will fold into that."""
    flash = Flash(image=stores.saved_image("v2-everything"))
    if is_erased:
        open_saver(flash).make_room()
    player = switch_on(flash)
    lines = player.machine.transcript.lines
    assert all(player.sees("Resume  " + title) for title in TITLES.values())
    player.pick("Table tools", "Counters")
    assert lines()[1:3] == ["* AB  <4>", "Counter B  <29>"]
    player.press("b", "b")
    player.pick("Logbook")
    assert lines()[1:4] == ["* Blue  3 - 1", "Dfnim  2 - 0", "Bmber  2 - 5"]
    player.pick("Bmber")
    assert [line.split("  ", 1)[1] for line in lines()[2:6]] == [
        "0  1  1",
        "1  2  1",
        "0  2  0",
        "1  0  0",
    ]
    player.press("b")
    player.pick("Best solo wins")
    assert player.sees("Bmber  6  7")
    player.press("b", "b", "down", "down", "a")
    player.menu("Luck")
    assert player.sees("Bmber's luck")
