import pytest
from playwright.sync_api import expect

from tests.optional import fetched
from tools import downloads
from tools.browser import PATIENCE, press, run_all, running, set_theme, visit
from tools.pupils import CLASS_READY

pytestmark = pytest.mark.browser
PICTURES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
ENDED = """game = oh.Game.new(oh.BROAD_STREET.replace(players=4, peak=2), seed=1)
while not game.over: game = game.after(oh.bot("club")(game.view()))
"""
PAD = """pad = oh.ScorePad(["Ada", "Bo", "Cy"])
pad.enter([1, 1, 0], [1, 0, 0])
pad.enter({"Bo": 1, "Cy": 0})
"""
# Each panel, and the buttons that bring it to a state worth checking.
PANELS = [
    (
        "oh.play(game=oh.Game.new(seed=1, dealer=0).after(0, 0, 0))",
        ["Hint", "Figures and reasons", "Card memory", "House rules"],
    ),
    (f"{ENDED}oh.play(game=game)", ["Deal the showdown", "Plane", "put one anywhere"]),
    (f"{ENDED}oh.review_panel(game, 0)", ["Show the answer"]),
    ("oh.post_mortem()", ["Copy or paste", "Show me"]),
    (f"{ENDED}oh.play(game=game)", ["Replay the round face up"]),
    ("oh.odds_explorer()", []),
    ("oh.hand_explorer()", []),
    ("oh.hand_explorer('♠Kx', '3S')", ["What if…"]),
    ("oh.bidding_atlas(3)", []),
    ("oh.exercise('4d')", ["Hint"]),
    ("oh.exercise('11a')", []),
    ("oh.question('Trumps?', 1, position='hand AS 2H; turned 3S')", ["Show the answer"]),
    ("oh.question('Bid?', position='hand AS 2H; turned 3S', hints='Count.')", ["Hint"]),
    ("oh.drill('legal')", ["Check"]),
    ("oh.claim(1)", []),
    ("oh.puzzles('draw trump')", ["Hint"]),
    ("oh.practice(cards=3, seed=1)", ["Hint", "House rules"]),
    ("oh.worked_hand(1)", ["Bid 0", "Bid 2", "Next"]),
    ("oh.self_test()", []),
    ("oh.drill('voids')", []),
    ("oh.stage('draw trump')", ["Hint", "Show the answer"]),
    ("oh.course_map()", []),
    ("oh.one_card_explorer()", []),
    ("oh.convergence(seed=1)", ["Deal 100"]),
    ("oh.rules_explorer()", []),
    ("oh.crib()", []),
    ("oh.worksheet('probability', 1)", []),
    ("oh.real_deals(1)", []),
    ("oh.score_pad(folder='none yet')", ["Nights and sheets"]),
    (f"{PAD}oh.score_pad(pad, folder='nights')", ["Correct"]),
    (f"{PAD}oh.score_pad(pad, folder='nights')", ["Players"]),
    (f"{PAD}oh.score_pad(pad, folder='nights')", ["Bonus or extra round", "Chart"]),
    (f"{PAD}oh.score_pad(pad, folder='nights')", ["Title, date"]),
    ("oh.season_page('none yet')", []),
    ("oh.season_page('none yet')", ["Bo"]),
    ("oh.season_page('none yet')", ["Simulated night 1"]),
    ("oh.showdown(['Ada', 'Bo'], seed=1)", []),
    ("oh.duplicate(1)", ["Start"]),
    ("oh.teach('trial.sqlite')", ["New poll", "Start the poll", "Reveal the bids", "No network?"]),
]


def serious_faults(page, within):
    page.add_script_tag(path=fetched(downloads.axe))
    report = page.evaluate("within => axe.run(within, {resultTypes: ['violations']})", within)
    assert "color-contrast" in [check["id"] for check in report["passes"]]
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in report["violations"]
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical") and not is_a_card_s_index(page, fault, node)
    ]


def is_a_card_s_index(page, fault, node):
    """axe reads the 4 in each of two corners as 44, and misses that in "4 of spades"."""
    if fault["id"] != "label-content-name-mismatch":
        return False
    button = page.locator(node["target"][0])
    index, name = button.text_content(), button.get_attribute("aria-label")
    rank = index[: len(index) // 2]
    return index == rank * 2 and name.startswith(PICTURES.get(rank, rank) + " of ")


def every_panel(lab):
    page = lab.run(*(cell for cell, _ in PANELS), height=19_000)
    expect(page.locator(".oh[data-frame]")).to_have_count(len(PANELS), timeout=PATIENCE)
    for panel, (_, buttons) in zip(page.locator(".oh").all(), PANELS, strict=True):
        for name in buttons:
            press(panel, name)
    return page


def test_every_panel_passes_axe_in_both_themes_and_fits_a_phone(lab):
    page = every_panel(lab)
    assert serious_faults(page, ".oh") == []
    try:
        set_theme(page, "Dark")
        page.add_style_tag(content=".oh { width: 340px !important }")
        expect(page.locator(".oh-wide")).to_have_count(0)
        assert serious_faults(page, ".oh") == []
    finally:
        set_theme(page, "Light")
    spilling = "all => all.filter(p => p.scrollWidth > p.clientWidth).map(p => p.ariaLabel)"
    assert page.locator(".oh").evaluate_all(spilling) == []


def test_a_panel_answers_though_the_browser_was_too_slow_for_anywidget(lab):
    page, errors = lab.run("oh.convergence(seed=1)"), []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.evaluate("""() => { AbortSignal.timeout = () => (
        { addEventListener: (_, expire) => expire() }) }""")
    page.locator(".oh").evaluate("panel => panel.classList.add('first')")
    run_all(page)
    press(panel := page.locator(".oh:not(.first)"), "Deal 100")
    expect(panel).not_to_contain_text("Nothing is dealt yet")
    assert "[anywidget] Failed to initialize model." in errors


def test_the_pages_of_a_class_pass_axe(lab, tmp_path):
    with running(tmp_path, "class", "--port=0", ready=CLASS_READY) as server:
        page = visit(lab.browser, f"{server.said['link']}/?code={server.said['code']}")
        assert serious_faults(page, "html") == []
        page.get_by_label("A nickname").fill("Sam")
        page.keyboard.press("Enter")
        page.locator(".oh").wait_for()
        assert serious_faults(page, "html") == []
        page.emulate_media(color_scheme="dark")
        page.goto(server.said["teacher"])
        press(page.locator(".oh"), "1 pupil")
        assert serious_faults(page, "html") == []


def test_a_drill_by_keyboard_alone_is_announced_and_ctrl_s_still_saves(lab):
    page = lab.run("oh.drill('over-under', seed=1)")
    drill, voice = page.locator(".oh"), page.locator(".oh-voice")
    drill.focus()
    for keys, said in ((["Tab", "Enter"], "The bids add up"), (["ArrowRight", "Enter"], "✓ Right")):
        for key in keys:
            page.keyboard.press(key)
        expect(voice).to_contain_text(said, timeout=PATIENCE)
    while page.evaluate("document.activeElement.innerText") != "Deal another":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(voice).to_contain_text("What kind of round is this?", timeout=PATIENCE)
    with page.expect_request(lambda request: request.method == "PUT" and ".ipynb" in request.url):
        page.keyboard.press("Control+s")


def test_the_four_colour_deck_is_one_lasting_choice_and_motion_can_be_reduced(lab):
    page = lab.run(
        "oh.play(oh.Rules(shape=[13]), seed=5, speed='instant')", "oh.hand_explorer()", height=2400
    )
    table, explorer = page.locator(".oh").first, page.locator(".oh").nth(1)

    def colours():
        suits = ("spades", "hearts", "diamonds", "clubs")
        fill = "suit => getComputedStyle(suit).fill"
        return len({explorer.locator(f".{suit}").first.evaluate(fill) for suit in suits})

    assert colours() == 2
    table.get_by_label("Four-colour deck").check()
    assert (colours(), page.evaluate("localStorage['oh-four-colours']")) == (4, "true")
    expect(explorer.get_by_label("Four-colour deck")).to_be_checked()
    press(table, "Bid 3")
    press(table, table.locator(".oh-card").first)
    played = table.locator(".oh-played").first
    expect(played).to_have_css("animation-name", "oh-slide")
    page.emulate_media(reduced_motion="reduce")
    expect(played).to_have_css("animation-name", "none")
