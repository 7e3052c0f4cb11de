"""How the compiled firmware is laid out, to take less heap. None of it changes what code does."""

# Modules that are linked into one. Whoever wants one of them gets all, so they must be ones that
# are loaded together anyway. A module that is not listed ships by itself.
# Each unit takes the name of its key, and holds the modules that follow it too.
UNITS = {
    # At boot.
    "boards.rp2": "boards.hardware boards.panel boards.keys.switches",
    # Three, not one: so large a table would overflow the collector's stack: see loading.py.
    "shell.app": "shell.device shell.memory shell.home games.catalogue",
    "saves.saver": "saves.journal saves.store",
    "ui.canvas": "ui.flows ui.font ui.keys",
    "ui.widgets": "shell.menus",
    "ui.labels": "ui.tiles",
    # For any match.
    "engine.referee": """
        engine.actions engine.events engine.game engine.match engine.measurements engine.packing
        engine.pilots engine.setup
        """,
    "shell.opening": "shell.pilots shell.session games.table",
    "ui.dice": "ui.odds",
    "saves.matches": "saves.setups",
    "menus.match.menu": "games.named_view",
    # Jets and Biplanes.
    "engine.planes": "engine.geometry",
    "games.planes.screens": "games.planes.radar ui.sprites",
    "engine.jets.rules": "engine.jets.combat engine.jets.flight engine.jets.odds engine.jets.sky",
    "engine.jets.advanced": "engine.jets.advanced.gunnery",
    "engine.jets.record.header": "engine.jets.record.stat_lines",
    "engine.jets.ace": "engine.jets.pilots.airmanship engine.jets.pilots.course engine.jets.pilots.forecast",
    "engine.jets.advanced.aiming": "engine.jets.advanced.orders",
    "engine.jets.rare": "engine.jets.deployment",
    "games.jets.screens": "games.jets.pictures",
    "games.jets.turns": "games.jets.attack",
    "games.biplanes.screens": "games.biplanes.pictures",
    "games.biplanes.tracked": "games.biplanes.panel games.biplanes.swinging",
    # The duel and solo.
    "engine.baron.rules": "engine.baron.odds engine.baron.routes",
    "engine.biplanes.rules": "engine.biplanes.odds",
    "games.cards.card_map": "games.cards.scoreboard",
    "games.cards.cursor": "ui.overlay",
    "games.baron.screens": "games.baron.choices",
}

# Functions that an ordinary turn never calls, by the overlay that holds them. An overlay needs
# the modules that its functions came from, so one that mixed two games would load both.
OVERLAYS = {
    "boards.rare": """
        boards.hardware: _free Board.__init__
        boards.rp2: Rp2Board.__init__
        boards.keys.switches: key_source QueuedKeys.__init__ Debouncer.__init__
        """,
    "saves.rare": """
        saves.journal: _span Journal.recover Journal.read Journal.rewrite
            Journal._load Journal._fill Journal._note_block Journal._is_torn
        saves.store: Slot.__init__ Store.entries Store.rewrite Store.take_stock
            Store._replace Store._close
        """,
    "shell.booting": """
        saves.journal: Journal.__init__
        saves.store: Store.__init__
        saves.saver: Saver.__init__
        shell.device: Device.__init__ Device.take_preferences
        shell.memory: Heap.__init__
        ui.canvas: Canvas.__init__ _packed_rows
        ui.keys: Keys.__init__
        engine.dice: seeded
        """,
    "shell.rare": """
        shell.device: Device._print_store Device._leave_for_restore Device._rest
        saves.journal: block
        saves.saver: Saver.flush Saver.keep Saver.keep_soon Saver.close Saver.make_way
            Saver.make_room
        saves.store: Store.keep Store.begin Store.close Store._turn_to
        """,
    "shell.seating": """
        shell.session: Session.seat Session.restart
        games.table: Table.sit
        """,
    "engine.starting": """
        engine.game: Game.__init__
        engine.match: Log.__init__ Match.__init__ Match.catch_up
        engine.referee: Referee.__init__ Referee.recall
        engine.setup: Setting.check Setup.__init__ Setup.__setitem__ Setup.check Setup.start
            Setup.team_up Setup.drop_mission
        """,
    "engine.rewinding": """
        engine.game: Game.unpack
        engine.match: Log.cut Match.state_at Match.reveals_since Match.rewind Match.bookmark
        engine.referee: Referee.withdraw Referee.stop_before Referee.undo Referee._rewind
            Referee._is_chosen Referee._check_table Referee.prepare_undo
        """,
    "engine.rare": """
        engine.game: tell Game.awaited Game.summary Game.apply
        engine.match: Log.restart_from Match.play Match.forget_history
        engine.referee: Referee.may_look Referee.look Referee.history Referee.luck
            Referee.since_last_call Referee.overrule
        """,
    "engine.planes_rare": """
        engine.planes: Planes.__init__ Planes.misplaced Planes.check_place Planes.summary
            Planes._refuse Planes._check_met Planes._stand Planes._overrule Planes._adjust
            Planes._nudge Planes._concede Planes._end_on_points
        """,
    "engine.jets.rare": """
        engine.jets.sky: Sky.__init__ Sky.misplaced
        engine.jets.combat: Combat.expected
        engine.jets.rules: State.__init__ State._offer_place State._place State._redial
            State._set_out State.is_foregone
        """,
    # A board reads a header, for a mission, but never writes one.
    "engine.jets.writing": """
        engine.jets.record.header: JetsHeader.write JetsHeader._write_all JetsHeader.unfinished
        engine.jets.record.stat_lines: write_stats
        """,
    "engine.record.writing": """
        engine.record.header: Header.write PlaneHeader.write
        engine.record.words: write_length
        """,
    "engine.jets.mustering": """
        engine.jets.fighters: Fighter.__init__ Fighter.basic
        """,
    # Jets' ace, by the half of the round that needs it.
    "engine.jets.dialling": """
        engine.jets.ace: _dial formation outguess prospect _first_guess payoffs
        engine.jets.pilots.airmanship: likely_maneuvers safest
        engine.jets.pilots.course: chart
        engine.jets.pilots.forecast: astray within_reach
        """,
    "engine.jets.attacking": """
        engine.jets.ace: _activate _aim
        engine.jets.pilots.airmanship: shots
        """,
    "engine.jets.advanced_rare": """
        engine.jets.advanced: State._set_out State.misplaced State._end_on_points
        """,
    "engine.cubes_rare": """
        engine.cubes: Cubes.__init__ Cubes.name_of Cubes.summary Cubes._adjust Cubes._nudge
            Cubes._concede
        """,
    "engine.baron.rare": """
        engine.baron.rules: State.__init__ State.expected State._call
        """,
    "engine.solo.rare": """
        engine.solo.rules: State.__init__ State.best_mark State.is_foregone State.choices
            State._place State._concede
        """,
    "engine.biplanes.rare": """
        engine.biplanes.rules: State.__init__ State.expected State._offer_place State._place
        """,
}
# For working out costs: the overlays that replay actions, and the most that the rules then load.
REPLAYING = ("engine.starting", "engine.rewinding", "engine.rare")
NEEDED_TO_REPLAY = (
    "engine.rewinding",
    "engine.jets.rare",
    "engine.planes_rare",
)

# Units that are loaded for a whole match. Garbage is collected after each, so that they lie packed.
STAYING = """
    shell.opening engine.referee engine.planes engine.cubes games.planes.screens games.cards.card_map
    engine.jets.rules engine.biplanes.rules engine.baron.rules engine.solo.rules
    engine.jets.advanced
    games.jets.screens games.biplanes.screens games.baron.screens games.solo.screens
    """

_ALSO_RESIDENT = """
    engine engine.dice engine.jets.fighters engine.jets.settings engine.biplanes.settings
    shell.app saves.saver ui.canvas boards.display.oled_panel boards.rp2
    games.jets games.biplanes games.baron games.solo
    """

# What programs may import, by how its name begins. Elsewhere, functions and classes are renamed.
_PUBLIC = """
    boards engine readers.card readers.roster shell.app
    ui.canvas ui.font ui.keys ui.widgets
    """

# Modules that stay loaded, and have much to say when they refuse.
REFUSING = """
    engine.game engine.referee engine.planes engine.cubes engine.jets.combat engine.jets.rules
    engine.jets.fighters engine.jets.settings engine.biplanes.rules engine.baron.rules
    engine.baron.routes engine.solo.rules engine.jets.advanced engine.jets.advanced.gunnery
    """


def resident() -> list[str]:
    return _ALSO_RESIDENT.split() + STAYING.split()


def is_public(module: str) -> bool:
    return any(f"{module}.".startswith(f"{start}.") for start in _PUBLIC.split())


def units() -> dict[str, list[str]]:
    return {unit: members.split() for unit, members in UNITS.items()}


def overlays() -> dict[str, list[str]]:
    """Each function as `module:Class.name`."""
    found: dict[str, list[str]] = {overlay: [] for overlay in OVERLAYS}
    for overlay, listed in OVERLAYS.items():
        module = ""
        for word in listed.split():
            if word.endswith(":"):
                module = word
            else:
                found[overlay].append(module + word)
    return found
