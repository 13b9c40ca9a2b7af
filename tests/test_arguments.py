"""What notebook users really pass, tried on every argument of the calls in the manual."""

import re
from contextlib import chdir, suppress
from inspect import getmembers, isclass, isroutine, signature
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import ohhell_lab as oh
from tests.calls import CALLS, DEALT, GAME, NAMES, ROUND, arguments_of, call, lay_out, seen

# These take what the package has made and checked. People use deal, new, of and the like.
MADE_BY_THE_PACKAGE = {
    *("Activity", "Bot", "Duplicate", "Experiment", "Game", "Games", "Match", "PokerHand", "Poll"),
    *("Reading", "Review", "Round", "Simulation", "Suit", "Tables", "View", "BidChart"),
}
# The manual shows another class's method of the same name.
NAMESAKES = {
    *("Activity.of", "Duplicate.of", "ScorePad.of", "Tables.of"),
    *("Bot.bid", "Bot.play", "Round.new"),
    *(f"{setup}.check" for setup in ("Duplicate", "Experiment", "Poll", "Reading", "Tables")),
}
# A seat is only compared with others there, so one that is not at the table has no voids.
UNCHECKED = {"Round.voids", "View.voids"}
MANUAL = "".join(
    page.read_text("utf-8") for page in (Path(__file__).parents[1] / "docs").glob("*.md")
)


class Endless:
    """Like range(10**9), but a call that reads it all fails without filling the memory."""

    def __iter__(self):
        yield from range(1, 200_000)
        raise AssertionError("An endless list was read with no limit.")


JUNK = [
    *(None, True, -1, 0, 2.5, 10**30, 1j, np.nan, np.inf, pd.NA, "", "junk", b"junk", object()),
    *([], [None], [[1]], (1, "a"), {}, {"Ada": "junk"}, {1: 2.5}, {1, 2}, Endless(), lambda: 0),
    *(np.array(2.5), np.array([1, 2]), np.ones((2, 2)), pd.Series(["a", None]), np.array([])),
    *(pd.DataFrame({"a": [1, 2]}), oh.DECK[0], DEALT, ROUND.view(2)),
]


def alike(value):
    """The value in each of the forms that a notebook might give it."""
    match value:
        case bool():
            return [np.bool_(value)]
        case int():
            return [kind(value) for kind in (float, np.int64, np.int16, np.float32, np.float64)]
        case float():
            return [np.float64(value), np.float32(value)]
        case str() | Path() | oh.Card():
            return [str(value), np.str_(value)]
        case oh.Rules() if value == oh.CLASSIC:
            return ["classic"]
        case oh.Hand():
            return [str(value), *alike(list(value))]
        case list():
            rows = range(10, 10 + len(value))  # as after a filter, so that labels are not places
            others = [alike(each)[0] for each in value]
            column = pd.Series(value, rows)
            nullable = pd.Series(others, rows).convert_dtypes()
            return [column, others, nullable, column.to_numpy(), np.array(value), tuple(value)]
        case dict():
            others = {alike(key)[0]: alike(each)[0] for key, each in value.items()}
            return [others, pd.Series(value)] if "oh" not in value else [others]
    return [value]


def spoilt(value, junk):
    """With junk in the place of the whole, or of one part."""
    if isinstance(value, list):
        return [junk, [junk, *value[1:]]]
    if isinstance(value, dict):
        return [junk, value | {next(iter(value)): junk}]
    return [junk]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    lay_out(made := tmp_path_factory.mktemp("examples"))
    return made


def outcome(folder, name, arguments):
    """What a call gives, and what it leaves in its object and in files."""
    with TemporaryDirectory(dir=folder) as scratch, chdir(scratch):
        try:
            result = seen(call(name, arguments))
        except oh.OhHellError as error:
            return error
        saved = [path.read_text("utf-8") for path in sorted(Path().rglob("*.json"))]
        return repr([result, saved]).replace(Path(scratch).name, "")


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # one argument and one value are small enough already
        suppress_health_check=list(HealthCheck),
    )


def calls_in_the_manual():
    """Each with the function whose arguments it takes."""
    for name in oh.__all__:
        thing = getattr(oh, name)
        if callable(thing) and not (isclass(thing) and issubclass(thing, Exception)):
            yield name, thing
        for method, function in getmembers(thing, isroutine) if isclass(thing) else ():
            ours = (getattr(function, "__module__", None) or "").startswith("ohhell_lab")
            shown = method == "__call__" or re.search(rf"[`.]{method}\(", MANUAL)
            if ours and callable(function) and shown:
                yield f"{name}.{method}", function


def test_every_call_in_the_manual_that_takes_an_argument_has_an_example():
    taking = {
        name for name, f in calls_in_the_manual() if signature(f).parameters.keys() - {"self"}
    }
    assert taking - MADE_BY_THE_PACKAGE - NAMESAKES == CALLS.keys()


@pytest.mark.parametrize("name", CALLS)
def test_a_notebook_s_values_give_the_same_result(name, folder):
    usual = arguments_of(name)
    expected = outcome(folder, name, usual)
    assert isinstance(expected, str), expected

    @seeded(3)
    @given(st.fixed_dictionaries({key: st.sampled_from(alike(usual[key])) for key in usual}))
    def check(arguments):
        assert outcome(folder, name, arguments) == expected

    check()


@pytest.mark.parametrize("name", [name for name in CALLS if name not in UNCHECKED])
def test_junk_gives_a_result_or_our_own_error(name, folder):
    usual = arguments_of(name)

    def junk_for(key):
        # None would ask for the default number of deals, which takes seconds.
        kinds = [junk for junk in JUNK if junk is not None or key != "deals"]
        return st.sampled_from([each for junk in kinds for each in spoilt(usual[key], junk)])

    @seeded(5)
    @given(st.fixed_dictionaries({key: junk_for(key) for key in usual}))
    def check(junk):
        for key in usual:
            outcome(folder, name, usual | {key: junk[key]})

    check()


@pytest.mark.parametrize(
    ("panel", "trait", "value"),
    [
        ("bidding_atlas", "cards", 3),
        ("odds_explorer", "cards", 3),
        ("odds_explorer", "trumps", 0),
        ("hand_explorer", "hand", oh.hand("KH")),
        ("hand_explorer", "upcard", oh.card("4C")),
        ("hand_explorer", "bids_before", [0, 0]),
    ],
)
def test_a_panel_s_traits_take_the_same_values(panel, trait, value):
    widget, _ = call(panel, arguments_of(panel))
    setattr(widget, trait, value)
    expected = dict(widget.panel.form)
    for other in alike(value):
        setattr(widget, trait, other)
        assert widget.panel.form == expected
    for junk in JUNK:
        with suppress(oh.OhHellError):
            setattr(widget, trait, junk)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: oh.Game.new().rewind(5), "Round 5 has not been dealt: choose from 0 to 0"),
        (lambda: ROUND.rewind(2.5), "number of moves must be a whole number, not 2.5"),
        (lambda: oh.guide(DEALT), r"not the View that is needed: use round\.view\(\)"),
        (lambda: oh.Card(1, "♠"), "where the ace is 14, must be a whole number from 2 to 14"),
        (lambda: oh.Card(14, "stars"), "'stars' is not a suit"),
        (lambda: oh.Rules(shape=range(1, 10**9)), "must be a much shorter list"),
        (lambda: oh.Round.deal(2, seed=np.nan), "The seed must be a whole number"),
        (lambda: DEALT.after(True), "True is not a move"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(oh.OhHellError, match=words):
        mistake()


def test_a_rewind_counts_as_a_slice_does():
    assert ROUND.rewind(-1).moves == ROUND.moves[:-1]
    assert ROUND.rewind(99) == ROUND.rewind(None) == ROUND
    assert GAME.rewind(-2, -1).round.moves == GAME.rounds[0].moves[:-1]


def test_a_refusal_takes_text_and_explains_what_is_no_move():
    view = DEALT.after(1, 0, 0, 0).view()
    assert view.refusal("AS") is None
    assert view.refusal("KS").startswith("You do not hold the K♠")
    assert view.refusal(2.5).startswith("2.5 is not a move")


def test_a_card_takes_its_suit_as_text():
    assert {oh.Card(14, suit).name for suit in ("♠", "♤", "s", "spade", "Spades")} == {
        "ace of spades"
    }


def test_a_blank_rubs_out_and_a_named_column_goes_by_name():
    pad = oh.ScorePad(NAMES, oh.Rules(shape=[3]))
    pad.enter(pd.Series({"Cy": 2, "Bo": 1, "Ada": 1}))
    pad.bid("Ada", np.nan)
    pad.bid("Bo", pd.NA)
    assert pad.round.bids == {"Cy": 2}


def test_a_whole_float_in_a_saved_pad_is_not_saved_again():
    file = Path("pad.json")
    oh.ScorePad(NAMES, file=file)
    text, edits = re.subn(r'("cards": ?\d)', r"\1.0", file.read_text("utf-8"))
    file.write_text(text, "utf-8")
    oh.ScorePad.open(file).bid("Ada", 1.0)
    assert edits
    assert not re.search(r"\d\.0", file.read_text("utf-8"))


@pytest.mark.parametrize("blank", [np.nan, pd.NA])
def test_a_blank_stands_for_none_in_rules_and_rounds(blank):
    assert oh.Rules(decks=blank, rounds=blank, target=blank) == oh.CLASSIC
    assert oh.Round.deal(1, dealer=blank, seed=1) == oh.Round.deal(1, seed=1)
    assert DEALT.view(blank) == DEALT.view()


def test_a_fixed_shape_keeps_its_rounds_however_it_is_spelt():
    assert oh.Rules(shape="fixed", rounds=3).replace(shape="Fixed").rounds == 3
