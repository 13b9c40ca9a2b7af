from itertools import count
from statistics import mean, median

import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.lessons import LESSONS
from ohhell_lab.course.rules_of_thumb import Glance
from ohhell_lab.course.stages import STAGES


def check_the_stages_are_as_many_as_it_says(text):
    stages = [STAGES[name] for name in LESSONS[8].stages]
    text.says("has {} short *stages*", len(stages))
    for stage in stages:
        text.says("and {} easy cases", len(stage.patterns))


def check_the_coach_agrees_with_the_questions_that_show_no_bids(text):
    for name, bids in {"8a": "1 0 0 1", "8b": "1 1 1 1", "8c": "1 0 1 0"}.items():
        turned, trick, hand = (" ".join(map(str, each.cards)) for each in EXERCISES[name].spreads)
        line = f"hand {hand}; turned {turned}; seat 3; bids {bids}; plays {trick}"
        assert str(oh.advise(line, deals=1_000, seed=9).index[0]) == EXERCISES[name].answer


def check_the_rules_get_the_last_question_wrong(text):
    text.says("The rules so far get it wrong")
    assert str(oh.rules_of_thumb(EXERCISES["8e"].view)) != EXERCISES["8e"].answer


def check_the_table(text):
    sizes = text.run("oh.play(").value.game.rules.sizes
    text.says("{} rounds of {} cards", len(sizes), *set(sizes))


def check_when_to_draw_trump(text):
    """On leads that arise in play, against a side card, by whether a trick can be spared."""
    assert "If you can afford to lose one, it is usually better to keep that trump" in text.prose
    gains = {True: [], False: []}
    for seed in count():
        played = oh.Round.deal(5, seed=seed)
        while not played.over:
            view = played.view()
            if not view.bidding and not view.trick:
                see = Glance(view)
                found = gains[see.need == len(view.hand)]
                is_short = see.spare_trumps < 0 and see.need <= len(view.hand)
                if see.sure and see.side and is_short and len(found) < 20:
                    points = oh.advise(view, deals=100, seed=9, progress=False).points
                    found.append(points[see.sure[0]] - points[see.side[-1]])
            played = played.after(oh.rules_of_thumb(view))
        if min(map(len, gains.values())) == 20:
            break
    assert mean(gains[True]) > 0.5
    assert median(gains[False]) < 0
