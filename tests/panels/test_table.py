from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.draw.cards import face
from ohhell_lab.panels import rules_form
from ohhell_lab.rules.cards import DECK
from tests.panels.page import Page
from tests.tables import random_rules


def step(page):
    """Whatever a person would click next."""
    allowed = [move for move in page.find("move") if "aria-disabled" not in move]
    return page.click((page.find("uncover") + page.find("next") + allowed)[0])


def faces(page):
    return {card for card in DECK if face(card) in page.panel.frame["html"]}


def begun(**how):
    return step(Page(oh.play(seed=1, **how))).settle()


@pytest.mark.parametrize("seed", range(14))
def test_a_whole_game_can_be_clicked_through_without_showing_a_hidden_card(seed):
    rules = random_rules(seed)
    rules = rules.replace(shape=[1, min(rules.peak, 3)])
    people = [None if seat in (0, seed % 3) else "club" for seat in range(rules.players)]
    page = Page(oh.play(rules, people, seed))
    while not page.settle().panel.game.over:
        shown = page.panel.shown_table
        view = shown.view
        mine = set() if shown.covered else {*view.hand, *view.seen}
        assert faces(page) <= {view.upcard, *(play.card for play in view.plays), *mine}
        step(page)
    assert "Game over" in page.text
    assert "Totals, round by round" in page.text
    assert not page.click("Play again").click("Throw it away and start").panel.game.over


def test_the_barred_bid_is_struck_out_and_explained():
    page = Page(oh.play(oh.Rules(shape=[3]), dealer=0, seed=29)).settle()
    assert [c["label"] for c in page.find("move") if "oh-barred" in c["class"]] == ["Bid 1, barred"]
    assert "The hook: you deal. The others have bid 2" in page.text
    assert page.click("Bid 1, barred").panel.game.round.bids[0] is None
    assert "anything but 1" in page.panel.frame["say"]
    assert "The bids add up to 4 for 3 tricks: 1 over." in page.click("Bid 2").text


def test_a_dimmed_card_says_why():
    page = step(Page(oh.play(oh.Rules(shape=[13]), dealer=1, seed=3)).settle()).settle()
    before, dimmed = page.panel.game, [c for c in page.find("move") if "oh-dim" in c["class"]]
    assert (
        "Diamonds were led and you hold the 3♦, so you must play a diamond."
        in page.click(dimmed[0]).text
    )
    assert page.panel.game == before


def test_double_clicks_clicks_out_of_turn_and_stale_ticks_do_no_harm():
    page = Page(oh.play(oh.Rules(shape=[5]), seed=1))
    bid, card = page.find("move")[-1], page.find("move")[0]
    after = page.click(bid).panel.game
    assert page.click(bid).panel.game == after
    assert "not your turn" in page.click(page.find("move")[0]).text
    assert page.send({"do": "tick", "frame": 1}).panel.game == after
    mine = page.settle().panel.game
    assert page.click(card).panel.game == mine


def test_a_finished_trick_lingers_with_its_winner_and_the_reason():
    page = step(begun(rules=oh.Rules(shape=[5]), bots="greedy"))
    pace = page.panel.frame["pause"]
    while not page.panel.game.round.tricks:
        page.tick()
    assert " the trick: the " in page.text
    assert ">wins<" in page.panel.frame["html"]
    assert page.panel.frame["pause"] > 2 * pace
    assert page.fill(speed="instant").panel.frame["pause"] == 0


def test_undo_goes_back_to_your_last_move_even_across_rounds():
    page = Page(oh.play(seed=1))
    assert "no move of yours" in page.click("Undo").text
    start = page.panel.game
    before_card = step(page).settle().panel.game
    step(step(page).settle()).settle()
    assert page.click("Undo").panel.game == before_card
    assert page.click("Undo").panel.game == start


@pytest.mark.parametrize("change", ["New game", "10"])
def test_a_game_in_progress_is_never_discarded_silently(change):
    page = begun()
    game = page.panel.game
    assert "yours is not finished" in page.click(change).text
    assert page.click("Keep playing").panel.game == game
    assert page.click(change).click("Save it, then start").panel.game != game
    assert oh.load("saved-games/game 1.json") == game
    game = step(page).panel.game
    assert page.click("New game").click("Throw it away and start").panel.game != game


def test_the_peak_changes_at_once_before_the_first_move():
    page = Page(oh.play(seed=1))
    assert [control["label"] for control in page.find("peak")] == ["3", "5", "7", "10", "13"]
    assert page.click("13").panel.game.rules == oh.CLASSIC.replace(peak=13)
    page = Page(oh.play(oh.Rules(players=7, decks=1)))
    assert "need 70 cards" in page.click("10").text


def test_save_and_resume():
    page = begun(bots=[None, "random", "greedy", "club"], names=["Zoë", "<b>Al</b>", "C", "D"])
    assert "Saved as" in page.click("Save or resume").fill(file="Friday").click("Save").text
    other = Page(oh.play()).click("Save or resume")
    assert "Another game is saved" in other.fill(file="Friday").click("Save").text
    assert other.click("Resume Friday").panel.game == page.panel.game
    assert "<b>Al</b>" in other.text
    assert step(other).settle().panel.game == step(page).settle().panel.game
    other.click("Save or resume").click("Save")
    assert oh.play(game="saved-games/Friday.json").game == other.panel.game


def test_two_tables_never_save_over_each_other():
    one = begun().click("Save or resume").fill(file="Friday").enter("file")
    other = step(Page(oh.play(game="saved-games/Friday.json")))
    assert "Saved as" in other.click("Save or resume").enter("file").text
    assert "Another game is saved" in one.click("Save or resume").click("Save").text
    assert oh.load("saved-games/Friday.json") == other.panel.game


def test_a_game_is_saved_over_the_file_that_it_came_from_wherever_that_is(tmp_path):
    oh.Game.new(seed=1).save(tmp_path / "night.json")
    page = step(Page(oh.play(game=tmp_path / "night.json"))).click("Save or resume").click("Save")
    assert oh.load(tmp_path / "night.json") == page.panel.game != oh.Game.new(seed=1)


def test_running_the_cell_again_offers_to_carry_on_as_often_as_it_is_run():
    game = begun().panel.game
    assert "Carry on" not in Page(oh.play(seed=2)).text
    for _ in range(5):
        again = Page(oh.play(seed=1))
        assert again.panel.game == oh.Game.new(seed=1)
    assert again.click("Carry on with it").settle().panel.game == game
    assert Page(oh.play(seed=1)).click("Carry on with it").settle().panel.game == game
    assert "Carry on" not in Page(oh.play(seed=1)).click("No, start afresh").text


def test_a_folder_that_cannot_be_written_stops_no_game():
    Path("saved-games").write_text("in the way")
    assert "This game has no automatic copy" in begun().text


def at_the_showdown():
    rules = oh.BROAD_STREET.replace(players=3, shape=[1])
    page = Page(oh.play(rules, seed=1, dealer=2))
    while not page.settle().panel.game.over:
        step(page)
    return page.click("Deal the showdown"), rules


@pytest.mark.parametrize("change", ["Play again", "5"])
def test_a_finished_game_is_not_discarded_by_one_click(change):
    page, _ = at_the_showdown()
    night = page.panel.pad.night
    assert "pad, showdown and review go with it" in page.click(change).text
    assert page.click("Keep looking").panel.pad.night == night


def test_a_resumed_game_has_its_showdown_and_its_paper():
    page, rules = at_the_showdown()
    page.click("Review my game").click("Back to the table").click("plain")
    night = page.click("Save or resume").enter("file").panel.pad.night
    copied = Page(oh.play(rules, seed=1, dealer=2)).click("Carry on with it").panel
    for table in (oh.play(game="saved-games/game 1.json"), copied):
        assert (table.pad.night.showdown, table.pad.night.look) == (night.showdown, "plain")


def test_the_bots_say_that_they_wait_for_a_drawer():
    page = step(Page(oh.play(seed=1))).click("House rules")
    assert page.panel.frame["pause"] is None
    assert "The bots are waiting until you close House rules." in page.text
    assert page.click("House rules").panel.frame["pause"] is not None


def test_at_a_round_s_end_the_star_is_on_the_new_leader():
    page, changes = Page(oh.play(oh.BROAD_STREET.replace(players=4, peak=3), seed=2)), 0
    while not page.settle().panel.game.over:
        if page.find("next"):
            game, names = page.panel.game, page.panel.table.names
            assert [n for n, name in enumerate(names) if f"{name}: ★" in page.text] == list(
                game.leaders
            )
            changes += game.leaders != game.rounds[-2].leaders
        step(page)
    assert changes > 1


def test_a_damaged_save_is_reported_in_the_panel():
    Path("saved-games").mkdir()
    Path("saved-games/old.json").write_text("{")
    assert "old.json is damaged" in Page(oh.play()).click("Save or resume").click("Resume old").text


def test_your_own_bot_is_replaced_on_resuming_and_the_table_says_so():
    begun(bots=lambda view: view.legal_moves()[0]).click("Save or resume").click("Save")
    assert "club plays for Ada, Bo, Cy" in Page(oh.play(game="saved-games/game 1.json")).text


@pytest.mark.parametrize("seed", range(30))
def test_every_house_rule_can_be_set_in_the_drawer(seed):
    rules = random_rules(seed)
    # A function cannot be typed, but the form keeps one that it was given.
    page = Page(oh.play(oh.Rules(scoring=rules.scoring if rules.scoring.payouts else "five")))
    page.click("House rules")
    for _ in range(2):  # some choices bring more fields
        for name, value in rules_form.fields_of(rules).items():
            if name in page.fields and page.fields[name]["data-value"] != value:
                page.fill(**{name: value})
    assert page.click("Start a game with these rules").panel.game.rules == rules


def test_a_club_s_own_scoring_is_shown_saved_by_name_and_offered_everywhere(tmp_path):
    page = Page(oh.play()).click("House rules").fill(scoring="own", miss=10, miss_per_bid=1)
    assert "Bid 2 −12 −12 12 −12 −12 −12" in page.fill(target=101, most_rounds=50).text
    assert "Saved as Friday" in page.fill(rules_name="Friday").enter("rules_name").text
    assert "Other rules are saved as Friday" in page.fill(players=5).enter("rules_name").text
    rules = oh.Rules(players=5, scoring="lose-ten-plus", target=101, rounds=50)
    assert (
        page.click("Replace them").click("Start a game with these rules").panel.game.rules == rules
    )
    assert Page(oh.odds_explorer()).click("House rules").click("Friday").panel.rules == rules
    pad = Page(oh.score_pad(folder=tmp_path)).click("Friday")
    pad.fill(**{f"name{n}": n for n in range(5)}).click("Start the night")
    assert (pad.panel.pad.rules, "to 101 points" in pad.text) == (rules, True)


@pytest.mark.parametrize("bots", ["random", [None, None, None, "random"]])
def test_nothing_on_the_screen_gives_a_sealed_bid_away(bots):
    def before_the_last_bid(bid):
        game = oh.Game.new(oh.Rules(shape=[5], bidding="sealed"), seed=1, dealer=0)
        page = Page(oh.play(game=game.after(bid, bid, bid), bots=bots)).click("Scores")
        frames = [page.panel.frame]
        if page.find("uncover"):
            frames.append(page.click(page.find("uncover")[0]).panel.frame)
        return page, [(frame["html"], frame["say"]) for frame in frames]

    (page, frames), (_, others) = before_the_last_bid(1), before_the_last_bid(4)
    assert frames == others
    assert "All show their bids. The bids add up to 5" in page.click("Bid 2").text


def test_a_covered_screen_hides_the_last_person_s_sealed_bid():
    def covered(bid):
        page = Page(oh.play(oh.Rules(players=2, shape=[5], bidding="sealed"), [None] * 2, seed=1))
        frame = page.click("I am Ada: show my cards").click(f"Bid {bid}").panel.frame
        return frame["html"], frame["say"]

    assert covered(1) == covered(4)


def test_presets_seats_and_impossible_rules():
    page = Page(oh.play()).click("House rules").click("Broad Street").fill(decks=1)
    assert (
        "9 players with 10 cards each need 90 cards"
        in page.click("Start a game with these rules").text
    )
    page.click("Classic").fill(who2="person", name2="Ada")
    assert "a name of their own" in page.click("Start a game with these rules").text
    page.fill(name2="Kim").click("Start a game with these rules")
    assert page.panel.shown_table.names == ["Player 1", "Ada", "Kim", "Cy"]
    assert "Pass the screen to Player 1" in page.text
    assert "Total" in page.click("Scores").text


def test_the_cover_comes_down_between_people():
    page = Page(oh.play(oh.Rules(shape=[3]), [None, None, "club", "club"], seed=1))
    dealt = page.panel.game.round
    assert faces(page) == {dealt.upcard}
    assert faces(page.click("I am Ada: show my cards")) == {dealt.upcard, *dealt.hands[0]}
    assert faces(page.click("Bid 1")) == {dealt.upcard}
    assert faces(page.click("I am Bo: show my cards")) == {dealt.upcard, *dealt.hands[1]}


def test_a_blind_round_shows_every_card_but_yours():
    page = Page(oh.play(oh.Rules(blind=True), seed=1))
    dealt = page.panel.game.round
    assert faces(page) == {dealt.upcard, *(hand[0] for hand in dealt.hands[1:])}
    assert dealt.hands[0][0].name not in page.panel.frame["html"]
    assert dealt.hands[0][0].name not in page.panel.picture().description


def test_a_failing_bot_is_reported_once():
    def broken(view):
        raise ZeroDivisionError("on purpose")

    assert "ZeroDivisionError: on purpose" in begun(bots=broken).text


def test_two_tables_do_not_disturb_each_other():
    one, other = oh.play(seed=1), oh.play(seed=1)
    step(Page(one)).fill(speed="slow")
    assert (other.game, other.form["speed"]) == (oh.Game.new(seed=1), "steady")


def test_bots_can_be_watched():
    page = Page(oh.play(oh.Rules(shape=[2]), ["club"] * 4, seed=1)).settle()
    assert "Game over" in page.text


@pytest.mark.parametrize(
    "how",
    [
        {"bots": ["club"]},
        {"names": ["A"]},
        {"names": ["x" * 61, *"BCD"]},
        {"speed": 1},
        {"bots": 3},
        {"game": oh.Game.new(), "seed": 1},
    ],
)
def test_bad_arguments_are_refused(how):
    with pytest.raises(oh.OhHellError):
        oh.play(**how)


@pytest.mark.parametrize(("scoring", "showdown"), [("harsh zero=5", True), ("broad-street", False)])
def test_a_game_ends_with_a_showdown_by_its_rule_and_not_by_its_scoring(scoring, showdown):
    table = oh.play(oh.Rules(shape=[1], scoring=scoring, showdown=showdown), seed=1)
    while not table.game.over:
        table.move(table.game.view(0).legal_moves()[0])
    assert ("Deal the showdown" in Page(table).text) == showdown
