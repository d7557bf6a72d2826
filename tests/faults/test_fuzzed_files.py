"""Nearly right files for every reader. Each is read or refused with a UserError, in bounded time and memory.

Question files, pictures and devices' bytes are fuzzed beside their own tests.
"""

import io
import json
import resource
import shutil
import signal
import tomllib
import traceback
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
import tomli_w

from companion.content.board_editor import BoardEditor
from companion.content.board_export import parse_board_file
from companion.content.decks.judge import is_correct
from companion.content.library import ContentLibrary, GameSupplies
from companion.devices.hardware import RigHardware
from companion.devices.interface import Layout
from companion.devices.rig_file import load_rig
from companion.engine.selfplay import bot_players, decisions
from companion.errors import UserError
from companion.features.cards.enrolment import Enrolment
from companion.games import Catalogue
from companion.pi.machine import Machine
from companion.pi.record import read_record
from companion.printing.codes import code_in
from companion.store import restore
from companion.store.keys import read_keys
from companion.table.players import plain_name
from tests.faults.make_fixtures import FIXTURES
from tests.faults.mutations import BAD_TEXT, corrupted, mutated
from tests.faults.random_client import GAMES, quick_and_full
from tests.support.forked_server import CONTEXT

MAX_CPU_SECONDS = 5
MAX_MEMORY = 400 * 1024 * 1024


def read_wiring(kept):
    hardware = RigHardware(load_rig(kept / "rig.toml"), kept / "data", drivers=[])
    for key in ("trivia", "missions"):
        hardware.lay_out(Layout(key, ["earth", "tos-01"]))


def read_exported_board(kept):
    editor = BoardEditor(ContentLibrary(Catalogue(), kept / "data"))
    found = parse_board_file(editor, (kept / "exported-board.json").read_bytes(), "exported")
    editor.faults(found.game, found.files)


def read_deck(kept):
    decks = ContentLibrary(Catalogue(), kept / "data").decks
    for name in decks.names():
        decks.size(name)
    decks.load("sums")


READERS = {
    "rig.toml": read_wiring,
    "data/learned/rig.toml": read_wiring,
    "data/keys.toml": lambda kept: read_keys(kept / "data"),
    "data/enrolled-cards.toml": lambda kept: Enrolment(kept / "data").marks(),
    "data/decks/sums.*": read_deck,
    "exported-board.json": read_exported_board,
    "backup.zip": lambda kept: restore.stage(
        kept / "data", io.BytesIO((kept / "backup.zip").read_bytes()), 0
    ),
    "pi/**/*.json": lambda kept: read_record(Machine(kept / "pi")),
}


def damaged_copy(path, whole, generator):
    """Its values, where they can be written back; otherwise its bytes."""
    if path.suffix != ".zip" and generator.random() < 0.6:
        with suppress(TypeError, UnicodeEncodeError):
            if path.suffix == ".toml":
                return tomli_w.dumps(mutated(tomllib.loads(whole.decode()), generator)).encode()
            return json.dumps(mutated(json.loads(whole), generator)).encode()
    return corrupted(whole, generator)


def stored_files(kept, rounds):
    for pattern, read in READERS.items():
        (path,) = kept.glob(pattern)
        whole = path.read_bytes()
        for seed in range(rounds):
            path.write_bytes(damaged_copy(path, whole, Random(seed)))
            yield f"{pattern} {seed}", lambda read=read: read(kept)
        path.write_bytes(whole)


def play_on(library, game, files):
    """What the editor passes as playable must start, draw and play."""
    if BoardEditor(library).faults(game, files):
        raise UserError("It has faults.")
    options, seats = library.options(game, {}), game.seats[-1]
    kit = game.prepare({**files, **game.gather(GameSupplies(library), options)}, options, seats)
    play = game.start(kit, bot_players(game, seats, library.seat_settings(game, {})), "1")
    game.board(play)
    game.card_decks(kit)
    for _ in islice(decisions(game, play, [game.bot(kit)] * seats, Random(1)), 60):
        game.public(play)


def games_files(kept, rounds):
    library = ContentLibrary(Catalogue(), kept / "data")
    for game in map(library.game, GAMES):
        files = library.files(game)
        for file in files:
            for seed in range(rounds // 3):
                changed = files | {file: mutated(files[file], Random(seed))}
                # They come as JSON, which has no lone surrogates.
                if "\\ud800" not in json.dumps(changed[file]):
                    yield f"{game.id}/{file} {seed}", lambda g=game, c=changed: play_on(library, g, c)


def typed_text(kept, rounds):
    generator = Random(1)
    pieces = [
        *BAD_TEXT,
        "http://t/#",
        "card=",
        "[",
        "SACD-EFHJ",
        "twenty",
        "1/0",
        "1e999",
        "IV",
        "the",
        "-",
    ]
    for seed in range(rounds * 5):
        text, other = (generator.choice(["", " "]).join(generator.sample(pieces, 3))[:200] for _ in range(2))
        yield f"text {seed}", lambda t=text, o=other: (code_in(t), is_correct(t, [o], [t]), plain_name(t))


def too_slow(*_):
    raise TimeoutError


def fuzz(cases, kept, rounds, report):
    """In a process of its own, which can be capped."""
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGPROF, too_slow)
    outcomes, faults = Counter(), {}
    for name, read in cases(kept, rounds):
        signal.setitimer(signal.ITIMER_PROF, MAX_CPU_SECONDS)
        try:
            read()
            outcomes["read"] += 1
        except UserError:
            outcomes["refused"] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1][:2]
            faults.setdefault(place, f"{name}: {traceback.format_exc(-3)}")
        signal.setitimer(signal.ITIMER_PROF, 0)
    report.send((outcomes, list(faults.values())))


@pytest.mark.parametrize("cases", [stored_files, games_files, typed_text])
@pytest.mark.parametrize("rounds", quick_and_full(15, 300))
def test_a_damaged_file_is_read_or_refused(tmp_path, cases, rounds):
    kept = shutil.copytree(FIXTURES / "v1", tmp_path / "kept")
    receiver, report = CONTEXT.Pipe(False)
    process = CONTEXT.Process(target=fuzz, args=(cases, kept, rounds, report), daemon=True)
    process.start()
    report.close()
    outcomes, faults = receiver.recv()
    process.join()
    print(cases.__name__, dict(outcomes))
    assert not faults, "\n".join(faults)
    assert min(outcomes["read"], outcomes["refused"]) > 0
