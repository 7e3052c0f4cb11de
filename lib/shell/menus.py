"""The one table through which the shell opens menus. Each is loaded only while it is open."""

from __future__ import annotations

from shell.memory import FOR_A_HINT, FOR_A_MENU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.match import Log, Match
    from engine.referee import Referee
    from engine.setup import Setup
    from games.table import Table
    from shell.device import Device
    from shell.memory import Loan
    from ui.keys import Flow

NEW_MATCH, MISSION, LESSON, RESUME = range(4)  # what the home screen can ask to have opened
PLAY_ON, HINT, QUIT = range(3)  # what can follow the match menu


# Around the home screen


# build: overlay shell.at_home
def draw_home(device: Device) -> None:
    with device.memory.borrow():
        from menus.home.front_page import draw

        draw(device)
    device.canvas.show()


# build: overlay shell.at_home
def home(device: Device) -> Flow[tuple[int, str]]:
    with device.memory.borrow():
        from menus.home.front_page import choose_row

        return (yield from choose_row(device))


# build: overlay shell.rare
def start_phones(device: Device) -> None:
    with device.memory.borrow():
        from menus.home.phones import at_boot

        at_boot(device)


# build: overlay shell.rare
def tell_trouble(device: Device, has_restarted: bool) -> Flow:
    with device.memory.borrow():
        from menus.home.trouble import at_boot

        yield from at_boot(device, has_restarted)


# build: overlay shell.rare
def tell_of_spare(device: Device) -> Flow:
    with device.memory.borrow():
        from menus.home.trouble import tell_of_spare

        yield from tell_of_spare(device)


def tell_of_saves(device: Device) -> Flow:
    if device.has_news_of_saves():
        with _over_a_match(device) if device.game else device.memory.borrow():
            from menus.home.trouble import tell_of_saves

            yield from tell_of_saves(device)


# build: overlay shell.rare
def after_fault(device: Device, fault: str) -> Flow[str]:
    with device.memory.borrow():
        from menus.home.trouble import after_fault

        return (yield from after_fault(device, fault))


# build: overlay shell.rare
def answer_computer(device: Device, request: str) -> Flow[str]:
    with device.memory.borrow():
        from menus.home.exporting import export
        from menus.home.restoring import restore
        from saves.transfer import EXPORT

        return (yield from (export if request == EXPORT else restore)(device))


# On the way into a match


# build: overlay shell.at_home
def set_up(device: Device, game: str) -> Flow[Setup | None]:
    with device.memory.borrow():
        from menus.setup.new_match import set_up

        return (yield from set_up(device, game))


# build: overlay shell.at_home
def choose_mission(device: Device, game: str) -> Flow[Setup | None]:
    with device.memory.borrow():
        from menus.home.missions import choose_mission

        return (yield from choose_mission(device, game))


# build: overlay shell.at_home
def open_lesson(device: Device, game: str) -> Flow[Setup | None]:
    with device.memory.borrow():
        from menus.home.lesson import open_lesson

        return (yield from open_lesson(device, game))


def reopen(device: Device, game: str) -> Flow[tuple[Setup, Log] | None]:
    with device.memory.borrow():
        from menus.home.resume import reopen

        return (yield from reopen(device, game))


def catch_up(device: Device, setup: Setup, log: Log) -> Flow[Match | None]:
    with device.memory.borrow():
        from menus.home.catching_up import catch_up

        return (yield from catch_up(device, setup, log))


# In a match


def match_menu(device: Device, table: Table, referee: Referee) -> Flow[int]:
    with _over_a_match(device):
        from menus.match.menu import match_menu

        return (yield from match_menu(device, table, referee))


def hint(device: Device, table: Table, referee: Referee) -> Flow:
    with _over_a_match(device, FOR_A_HINT):
        from menus.match.hint import hint

        yield from hint(device, table, referee)


def tips(device: Device, table: Table, cue: Event) -> Flow:
    with _over_a_match(device):
        from games.tip_pages import show_tips

        yield from show_tips(table, cue)


def round_notes(device: Device, table: Table) -> Flow:
    with _over_a_match(device):
        from menus.match.round_notes import round_notes

        yield from round_notes(table, device.board.mission_folder)


# build: overlay shell.rare
def step_back(device: Device, referee: Referee) -> None:
    with _over_a_match(device):
        from menus.match.undo import step_back

        step_back(referee)


# build: overlay shell.rare
def log_result(device: Device, referee: Referee) -> None:
    with _over_a_match(device):
        from games.catalogue import about
        from saves.logbook import log_result

        log_result(device.saver, referee, len(about(referee.setup.game).SEATS))


def result(device: Device, table: Table, referee: Referee) -> Flow[bool]:
    with _over_a_match(device):
        from menus.match.result import result

        return (yield from result(device, table, referee))


def _over_a_match(device: Device, room: int = FOR_A_MENU) -> Loan:
    """Borrow for a menu that takes the place of a match's screens and pilots."""
    device.canvas.busy()
    device.stop_background()  # what it loaded would go with the menu
    device.memory.make_room(room)
    return device.memory.borrow()
