"""Fifty shared tables of four, with the host's page open, playing one game after another.

The players are scripts that send what a phone does. They share the server's cores.
Before that, the end of the longest games that are allowed, there and on a lesson's page.
"""

import asyncio
import json
import pickle
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from ohhell_lab import BROAD_STREET, CLASSIC
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.table import lesson_table
from ohhell_lab.panels.screen import Screen
from ohhell_lab.panels.shared.guest import GuestPanel
from ohhell_lab.panels.shared.screen import SharedScreen
from ohhell_lab.rules.reading.limits import MAX_ROUNDS
from ohhell_lab.table.open_tables import MAX_TABLES
from ohhell_lab.table.shared import Choices
from ohhell_lab.table.table import Table

from ..browser import Server, running
from ..players import TABLE_READY, hall_in
from ..pupils import Message
from . import Row
from .classroom import megabytes
from .panels import summary

RULES = CLASSIC.replace(peak=5)
MINUTES = 6
THINKING = (0.5, 1.5)  # seconds before each move
TARGET = 200  # milliseconds, for 95% of moves
LONG_GAMES = (4, 5), (9, 10), (20, 20)  # players, and cards each
_ids = count()


class Phone:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._news = socket, asyncio.Event()
        self.frame: Message = {"html": "", "say": "", "answers": ""}
        self._tasks = [asyncio.create_task(each()) for each in (self._listen, self._beat)]

    async def _listen(self) -> None:
        async for text in self._socket:
            self.frame = json.loads(text).get("frame", self.frame)
            self._news.set()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(2.5)
            await self._socket.send('{"do": "beat"}')

    async def until_not(self, key: str, old: object) -> None:
        while self.frame[key] == old:
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), 60)

    async def send(self, message: Message) -> None:
        answered = self.frame["answers"]
        await self._socket.send(json.dumps(message | {"id": str(next(_ids)), "narrow": True}))
        await self.until_not("answers", answered)

    def taps(self, action: str, part: str = "games.table") -> list[Message]:
        html = self.frame["html"].partition(f'data-part="{part}"')[2]
        found = re.findall(f'data-do="{action}" data-value="(.*?)" data-for="(\\w*)"([^>]*)', html)
        return [
            {"part": part, "do": action, "value": value, "for": meant_for}
            for value, meant_for, rest in found
            if "aria-disabled" not in rest
        ]


async def _connect(link: str, path: str, cookie: str) -> Phone:
    address, headers = f"ws{link[4:]}{path}?page=bench&arriving=true", {"Cookie": cookie}
    socket = await connect(address, origin=Origin(link), additional_headers=headers, proxy=None)
    await (phone := Phone(socket)).send({"do": "catch-up"})
    return phone


async def _play(
    number: int, phones: list[Phone], host: Phone, hosting: asyncio.Lock
) -> list[float]:
    """The milliseconds from each tap until all four phones had been sent the move."""
    rng, waits, end = Random(number), [], time.monotonic() + 60 * MINUTES
    while time.monotonic() < end:
        await asyncio.sleep(rng.uniform(*THINKING))
        for phone in phones:
            if onward := phone.taps("next"):
                await phone.send(onward[0])
        said = [phone.frame["say"] for phone in phones]
        if mover := next((phone for phone in phones if phone.taps("move")), None):
            tap, start = rng.choice(mover.taps("move")), time.perf_counter()
            await mover.send(tap)
            for phone, old in zip(phones, said, strict=True):
                await phone.until_not("say", old)
            waits.append(1000 * (time.perf_counter() - start))
        elif "Game over" in said[0]:
            async with hosting:
                await host.send({"do": "catch-up"})
                await host.send(host.taps("deal", f"table{number}")[0])
    return waits


async def _run(server: Server, tokens: list[list[str]], secret: str) -> list[Row]:
    link, code = server.said["link"], server.said["code"]
    host, hosting = await _connect(link, "/host/socket", f"host-{code}={secret}"), asyncio.Lock()
    tables = [
        [await _connect(link, "/socket", f"guest-{code}={token}") for token in table]
        for table in tokens
    ]
    games = asyncio.gather(*(_play(n, table, host, hosting) for n, table in enumerate(tables, 1)))
    memory = []
    for _ in range(MINUTES):
        await asyncio.sleep(60)
        memory.append(f"{megabytes(server):.0f}")
    waits = [wait for table in await games for wait in table]
    nights = len(list((server.folder / "club" / "club-nights").glob("*.json")))
    moves = summary("From a tap until all four players have the move", waits, TARGET)
    return [
        moves._replace(target=f"95% under {TARGET} ms", met=quantiles(waits, n=20)[-1] < TARGET),
        Row("Moves a second, and games finished", f"{len(waits) / 60 / MINUTES:.0f}, and {nights}"),
        Row("The server and its workers, minute by minute", f"{', '.join(memory)} MB"),
    ]


def _each(step: Callable[[Screen], None], screens: list[Screen]) -> None:
    for screen in screens:
        step(screen)


def _move_at(table: Table) -> None:
    board = table.game.round
    table.move(board.turn or 0, table.position, board.legal_moves()[0])


def _long_game(players: int, cards: int) -> Row:
    """The work that the server does between two messages, and so every page waits for."""
    rules = BROAD_STREET.replace(players=players, shape="fixed", peak=cards, rounds=MAX_ROUNDS)
    times = {}

    def timed(name: str, work: Callable[[], object]) -> None:
        start = time.process_time()
        work()
        times[name] = time.process_time() - start

    with tempfile.TemporaryDirectory() as scratch:
        hall = hall_in(Path(scratch))
        shared = hall.open_table(rules, Choices())
        for seat in range(players):
            hall.join(hall.register.code, f"Player {seat}")
            hall.tables.sit(max(hall.register.people), shared, seat)
        shared.deal(seed=1)
        table = shared.playing

        for _ in range(MAX_ROUNDS * players * (cards + 1) - 2):
            _move_at(table)
        shared.changed()
        nearly_over = table.game
        seats = [Screen(GuestPanel(hall, person)) for person in shared.sitters]
        pages = [*seats, Screen(SharedScreen(hall, 1, "http://laptop"))]
        hall.tables.announce = lambda _: _each(Screen.look, pages)
        for name in ("a late move", "the last move"):
            _move_at(table)
            timed(name, shared.changed)
        timed("the result", lambda: _each(Screen.pace, seats))
        timed("the showdown", lambda: seats[0].do("show_down"))
        timed("asking for a review", lambda: seats[0].do("review"))
        if job := seats[0].job():
            review = pickle.dumps(job.work())
            timed("taking it from a worker", lambda: pickle.loads(review))
        timed("a restart", lambda: hall_in(Path(scratch)))

        def by_a_worker(name: str, page: Screen, ask: Callable[[], object]) -> None:
            start = time.process_time()
            ask()
            job = page.job()
            assert job
            pickle.dumps(job.work)
            times[f"alone, asking for {name}"] = time.process_time() - start
            found = pickle.dumps(job.work())
            timed(f"alone, taking {name}", lambda: page.finish(job, lambda: pickle.loads(found)))

        learner = Learner(Path(scratch) / "reader")
        panel = lesson_table(learner)
        panel.game = nearly_over
        alone = Screen(panel)

        def save_and_draw() -> None:
            panel.acted()
            alone.refresh()

        while not panel.game.over:
            _move_at(panel.table)
            timed("alone, a move", save_and_draw)
        timed("alone, filing the game", alone.pace)
        by_a_worker("the chances", alone, lambda: alone.do("chart", "chances"))
        by_a_worker("a review", alone, lambda: alone.do("review", "0"))
        later = Screen(lesson_table(learner))
        by_a_worker("the last game", later, lambda: lesson_table(learner))
    measured = "; ".join(f"{name} {seconds:.2f} s" for name, seconds in times.items())
    return Row(f"{MAX_ROUNDS:,} rounds of {cards} cards for {players}", measured)


def rows() -> Iterator[Row]:
    yield from (_long_game(players, cards) for players, cards in LONG_GAMES)
    with tempfile.TemporaryDirectory() as scratch:
        hall, tokens = hall_in(Path(scratch)), []
        for _ in range(MAX_TABLES):
            shared = hall.open_table(RULES, Choices())
            names = (f"Player {shared.number}.{seat}" for seat in range(RULES.players))
            tokens.append([hall.join(hall.register.code, name) for name in names])
            for seat, person in enumerate(list(hall.register.people)[-RULES.players :]):
                hall.tables.sit(person, shared, seat)
            shared.deal(seed=shared.number)
        with running(Path(scratch), "table", "--port=0", ready=TABLE_READY) as server:
            yield from asyncio.run(_run(server, tokens, hall.register.secret))
