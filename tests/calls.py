"""One small example of every call that the manual shows, and what can be seen of its result."""

import shutil
from dataclasses import fields, is_dataclass
from functools import cache
from inspect import Parameter, signature
from pathlib import Path

import numpy as np
import pandas as pd

import ohhell_lab as oh
from ohhell_lab.rules.reading.settings import settings_of

SMALL = oh.Rules(peak=2, hook=2, first_lead="highest-bidder", target=50, blind=True)
BY_HAND_SIZE = oh.Rules(scoring=lambda bid, won, cards: cards * (bid == won)).scoring
HANDS = [oh.hand(text) for text in ("AS 2H", "KS 3H", "4C 5C", "6D 7H")]
HAND, UPCARD, ACE = HANDS[0], oh.card("3D"), oh.card("AS")
DEALT = oh.Round.from_hands(HANDS, upcard=UPCARD)
ROUND = DEALT.after(1, 0, 0, 0, "AS", "KS", "4C", "6D", "7H")
BIDDING, PLAYING = DEALT.view(), ROUND.view()
GAME = oh.Game.new(oh.Rules(shape=[1, 1]), seed=1).after(0, 0, 0, 0)
while len(GAME.rounds) == 1:
    GAME = GAME.after(*GAME.round.legal_moves())
NAMES, SEVEN = ["Ada", "Bo", "Cy"], oh.hand("AS KS QS JS 10S 2D 3C")
BOTS, OTHERS = ["club"] * 4, [None, "club", "club", "club"]
RUN = {"deals": 20, "seed": 1, "workers": 1, "progress": False}
POLL = oh.Poll.of(HAND, UPCARD, [1])
TALLYING = oh.Activity(1, oh.Experiment.of(), False, 0)
DUPLICATING = oh.Activity(2, oh.Duplicate.numbered(2026), True, 0)


def pad(file=None):
    made = oh.ScorePad(NAMES, oh.Rules(peak=3), file=file)
    made.enter([1, 0, 1], [1, 0, 0])
    made.adjust("Ada", 2)
    return made


def kept_pad():
    return pad("kept.json")


def bidden_pad():
    made = kept_pad()
    made.enter([1, 0, 0])
    return made


@cache
def season():
    return oh.Season([pad()])


def room():
    return oh.Classroom(shutil.copy("../class.sqlite", "."))


def lay_out(folder):
    """The files that examples read. Each example is run in a new folder inside this one."""
    GAME.save(folder / "game.json")
    pad(folder / "pad.json").to_csv(folder / "pad.csv")
    made = oh.Classroom(folder / "class.sqlite")
    with made.changing_register() as register:
        register.code, register.secret = "BCDFGH", "secret"
    for nickname in ("Sam", "Al"):
        made.join("BCDFGH", nickname)
    made.start(TALLYING.setup)
    made.add_tally(TALLYING, 1, 2)
    made.start(DUPLICATING.setup)


def example(*owner, **arguments):
    """For a method, first comes its object, or a function that makes one afresh."""
    return owner, arguments


CALLS = {
    "card": example(text=ACE),
    "hand": example(cards=HAND),
    "position": example(text=PLAYING.text),
    "Card": example(rank=14, suit=oh.Suit.SPADES),
    "Hand": example(cards=HAND),
    "Rules": example(
        **settings_of(oh.CLASSIC)
        | {"decks": 2, "shape": [1, 2], "rounds": 3, "hook": 2, "trump": ["S", None], "target": 50}
    ),
    "Rules.replace": example(oh.CLASSIC, players=5, peak=3, hook=False, shape="up", target=9),
    "Scoring": example(zero=5),
    "Scoring.points": example(BY_HAND_SIZE, bid=1, won=1, cards=2),
    "Round.deal": example(cards=2, dealer=1, seed=1, leaders=[2], number=1),
    "Round.from_hands": example(hands=HANDS, upcard=UPCARD, dealer=1, leaders=[2]),
    "Round.after": example(DEALT, moves=[1, 0, 0, 0, ACE]),
    "Round.rewind": example(ROUND, moves=2),
    "Round.view": example(ROUND, seat=1),
    "Round.voids": example(ROUND, seat=2),
    "View.from_play": example(hand=HAND, upcard=UPCARD, dealer=3, moves=[1, 0], leaders=[1]),
    "View.refusal": example(PLAYING, move=oh.card("2H")),
    "View.voids": example(PLAYING, seat=2),
    "Game.new": example(seed=1, dealer=2),
    "Game.after": example(GAME, moves=[1, 1]),
    "Game.rewind": example(GAME, number=0, moves=2),
    "Game.save": example(GAME, path=Path("game.json")),
    "Game.view": example(GAME, seat=1),
    "load": example(path=Path("../game.json")),
    "save_rules": example(name="Friday", rules=oh.CLASSIC),
    "bot": example(kind="expert", seed=1, bid="people", deals=10, lean=0.5),
    "Bot.__call__": example(oh.bot("club"), view=PLAYING),
    "Bot.likelihood": example(oh.bot("club"), view=BIDDING, move=1),
    "guide": example(view=BIDDING),
    "rules_of_thumb": example(view=BIDDING),
    "simulate": example(cards=2, play=BOTS, keep_cards=True, **RUN),
    "simulate_games": example(rules=SMALL, games=3, play=BOTS, dealer=1, seed=1, workers=1),
    "trick_odds": example(cards=[1, 2], trumps=[1], seat=1, **RUN),
    "card_odds": example(cards=[1, 2], by=["rank", "seat"], **RUN),
    "match": example(challenger="club", field="random", cards=[1, 2], **RUN),
    "Match.worst": example(oh.match("random", "club", cards=2, deals=5, seed=1), n=2),
    "tournament": example(
        bots={"Ada": "club", "Bo": "random"}, field="greedy", cards=[1, 2], time_limit=5, **RUN
    ),
    "hand_odds": example(
        hand=HAND, upcard=UPCARD, bids_before=[1], seat=1, play="club", me="club", **RUN
    ),
    "what_if": example(
        hand=oh.hand("AS"),
        upcard=UPCARD,
        bids_before=[1],
        seat=1,
        play="club",
        me="club",
        deals=20,
        seed=1,
    ),
    "bid_chart": example(cards=3, play="club", me="club", deals=1, seed=1, progress=False),
    "BidChart.__call__": example(lambda: oh.bid_chart(2), view=BIDDING),
    "trump_length_odds": example(cards=2, seat=1),
    "void_odds": example(cards=5, holding=2),
    "one_card_odds": example(
        upcard=UPCARD, seat=1, bids_before=[0], seen=oh.hand("KH 2D 9C"), leader=0
    ),
    "advise": example(view=BIDDING, play=OTHERS, totals=[5, 6, 7, 8], to_come=[1], **RUN),
    "likely_hands": example(view=PLAYING, play=OTHERS, deals=20, seed=1),
    "review": example(game=GAME, seat=0, play=OTHERS, me="club", progress=False),
    "leaks": example(games=[Path("../game.json")], seat=1, progress=False),
    "rating": example(games=[Path("../game.json")], seat=1, progress=False),
    "my_games": example(games=[Path("../game.json")], player="You", take_back=[1]),
    "poker_hand": example(cards=SEVEN),
    "read_scores": example(path=Path("../pad.csv"), encoding="utf-8"),
    "season": example(folder=Path("..")),
    "season_chart": example(season=season(), by="bid"),
    "Season": example(pads=[pad()], remarks=["A good year."], merged={"Al": "Ada"}),
    "Season.exact_rates": example(season, by="bid"),
    "Season.against_bots": example(season, bots=["club"], deals=20, seed=1),
    "ScorePad": example(
        names=NAMES, dealer="Bo", title="Friday", date="2026-03-14", file=Path("new.json")
    ),
    "ScorePad.open": example(path=Path("../pad.json")),
    "ScorePad.from_game": example(game=GAME, names=[*NAMES, "Dee"]),
    "ScorePad.add_round": example(kept_pad, cards=2),
    "ScorePad.adjust": example(kept_pad, name="Bo", points=-3, reason="late"),
    "ScorePad.bid": example(kept_pad, name="Bo", tricks=1),
    "ScorePad.win": example(bidden_pad, name="Bo", tricks=1),
    "ScorePad.enter": example(kept_pad, bids=[1, None, 2], won={"Ada": 1, "Bo": None}),
    "ScorePad.correct": example(
        kept_pad, round=1, bids=[0, 0, 0], won=[0, 2, 0], cards=2, dealer="Bo"
    ),
    "ScorePad.change_rules": example(kept_pad, rules=oh.CLASSIC),
    "ScorePad.doodle": example(kept_pad, kind="tank", x=0.5, y=0.25),
    "ScorePad.end": example(kept_pad),
    "ScorePad.join": example(kept_pad, name="Dee", after="Ada", score=5),
    "ScorePad.label": example(kept_pad, title="Friday", date="2026-03-14"),
    "ScorePad.leave": example(kept_pad, name="Bo"),
    "ScorePad.rename": example(kept_pad, name="Bo", new="Dee"),
    "ScorePad.reseat": example(kept_pad, names=NAMES[::-1]),
    "ScorePad.rub_out_adjustment": example(kept_pad, number=1),
    "ScorePad.save": example(pad, path=Path("new.json")),
    "ScorePad.show_down": example(kept_pad, hands={"Ada": SEVEN, "Bo": None}, seed=1),
    "ScorePad.style": example(kept_pad),
    "ScorePad.to_csv": example(pad, path=Path("new.csv")),
    "ScorePad.to_svg": example(pad, path=Path("new.svg")),
    "Poll.of": example(hand=HAND, upcard=UPCARD, bids=[1]),
    "Poll.dealt": example(seed=1),
    "Duplicate.numbered": example(number=1),
    "Experiment.of": example(card=ACE, upcard=UPCARD),
    "Reading.of": example(lesson=1),
    "Tables.dealt": example(sizes=[1, 2], together=2, seed=1),
    "Classroom": example(path=Path("new.sqlite")),
    "Classroom.start": example(room, setup=POLL),
    "Classroom.answers": example(room, activity=TALLYING),
    "Classroom.hand_in": example(room, activity=DUPLICATING, nickname="Sam", code="1Q02-G78Q-YZ"),
    "Classroom.join": example(room, code="BCDFGH", nickname="Bo", form="first"),
    "chart": example(title="Odds"),
    "check": example(name="11a", function=len),
    "yours_or_ours": example(name="11a", names={"oh": oh}),
    "answer_key": example(lesson=1),
    "claim": example(number=1),
    "bidding_atlas": example(cards=3, brief=True),
    "convergence": example(card=ACE, upcard=UPCARD, seed=1),
    "rules_explorer": example(change="No hook", cards=1, play="club"),
    "crib": example(),
    "drill": example(kind="hook", seed=1),
    "duplicate": example(number=1),
    "exercise": example(name="11a"),
    "hand_explorer": example(hand=oh.hand("AS"), upcard=UPCARD, bids_before=[1], seat=1, play=BOTS),
    "leaks_panel": example(games=[Path("../game.json")], seat=1),
    "odds_explorer": example(cards=2, trumps=1),
    "play": example(bots=OTHERS, seed=1, names=[*NAMES, "Dee"], dealer=3, folder=Path("games")),
    "post_mortem": example(play=BOTS),
    "puzzles": example(theme="the-hook", level="hard", positions=None),
    "practice": example(rules=oh.CLASSIC, kind="lead", idea="draw trump", cards=[3, 4], seed=1),
    "question": example(
        prompt="How many?",
        answer=12,
        hints=["Count."],
        why="So.",
        name="first",
        choices=None,
        slips={13: "One is up."},
        within=1,
        position="hand AS 2H; turned 3D",
        cards={"Turned up": "3D"},
        guess=False,
    ),
    "find_puzzles": example(
        count=1, rules=oh.CLASSIC, kind="bid", idea=None, cards=[1], seed=1, progress=False
    ),
    "real_deals": example(number=1),
    "review_panel": example(game=GAME, seat=0, play=OTHERS, me="club"),
    "score_pad": example(pad=Path("../pad.json"), folder=Path("nights")),
    "season_page": example(folder=Path("..")),
    "showdown": example(names=NAMES, seed=1),
    "teach": example(file=Path("new.sqlite")),
    "stage": example(name="draw trump", seed=1),
    "playing_picture": example(leads=False),
    "worked_hand": example(number=1),
    "worksheet": example(plan="probability", seed=1, key=True),
}


def found(name):
    """The function, or the method of a new object."""
    owner, _ = CALLS[name]
    first, _, method = name.partition(".")
    if not owner:
        return getattr(getattr(oh, first), method) if method else getattr(oh, first)
    return getattr(owner[0] if isinstance(owner[0], getattr(oh, first)) else owner[0](), method)


def arguments_of(name):
    """The example's, and the defaults of the rest."""
    function = oh
    for part in name.split("."):
        function = getattr(function, part)
    parameters = signature(function).parameters.values()
    return {p.name: p.default for p in parameters if p.default is not p.empty} | CALLS[name][1]


def call(name, arguments):
    """The result, and the object whose method it was."""
    function = found(name)
    parameters = signature(function).parameters.values()
    starred = [p.name for p in parameters if p.kind is Parameter.VAR_POSITIONAL]
    if starred:
        moves = arguments[starred[0]]
        several = isinstance(moves, list | tuple) or getattr(moves, "ndim", 0)
        result = function(*(moves if several else [moves]))
    else:
        result = function(**arguments)
    return result, getattr(function, "__self__", None)


def seen(value):
    """As plain data, in which 2.0 and np.int64(2) both differ from 2."""
    if isinstance(value, pd.DataFrame):
        return value.to_csv(), seen(value.attrs)
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, list | tuple):
        return [seen(each) for each in value]
    if isinstance(value, dict):
        return seen(list(value.items()))
    if isinstance(value, str):
        return str(value)
    if is_dataclass(value) and not isinstance(value, type):
        return [seen(getattr(value, field.name)) for field in fields(value)]
    if isinstance(value, oh.Classroom):
        return seen([value.pupils(), [(a, value.answers(a)) for a in value.activities()]])
    if isinstance(value, oh.Review):
        return seen(value.decisions)
    if isinstance(value, oh.Season):
        return seen([value.bids, value.remarks])
    if isinstance(value, oh.ScorePad):
        return seen(value.night)
    if hasattr(value, "screen"):
        return value.frame["html"]
    return value._repr_svg_() if hasattr(value, "svg") else repr(value).partition(" at 0x")[0]
