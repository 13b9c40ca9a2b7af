"""A tap works only a control that its part has on show."""

import pytest

from ohhell_lab.draw.markup import ANY_VALUE, Drawing, Markup, joined, tag
from ohhell_lab.panels.controls import button, group
from ohhell_lab.panels.part import Panel
from ohhell_lab.panels.screen import TOO_LATE, Screen

LOOKALIKE = '<button type="button" data-do="ring" data-value="1">'


class Bell(Panel):
    def __init__(self, draw):
        super().__init__()
        self.draw = draw
        self.rung = []

    def render(self):
        return self.draw(self)

    def on_ring(self, value):
        self.rung.append(value)


def tap(screen, value="1", part="", meant_for=""):
    screen.receive({"part": part, "do": "ring", "value": value, "for": meant_for})


def rings(draw, **how):
    screen = Screen(Bell(draw))
    tap(screen, **how)
    assert screen.problem == ("" if screen.panel.rung else TOO_LATE)
    return bool(screen.panel.rung)


def test_a_control_works_however_deep_it_is_placed():
    cell = tag("g", data_do="ring", data_value=1)
    assert rings(lambda _: group([(Drawing(9, 9, "", cell).svg() for _ in range(1))]))


def test_the_order_of_attributes_does_not_matter():
    control = tag("button", data_for="now", data_value=1, title="Ring", data_do="ring")
    assert rings(lambda _: control, meant_for="now")
    assert not rings(lambda _: control)


def test_a_control_that_is_built_but_not_placed_does_not_work():
    assert not rings(lambda _: [button("Ring", "ring", 1), Markup()][1])


def test_nor_does_one_in_a_part_that_is_rendered_but_not_placed():
    screen = Screen(Bell(lambda _: Markup()))
    inner = screen.panel.add("inner", Bell(lambda _: button("Ring", "ring", 1)))
    screen.panel.draw = lambda _: [inner.shown(), Markup()][1]
    screen.refresh()
    tap(screen, part="inner")
    assert inner.rung == []


def test_a_disabled_control_does_not_work_but_a_greyed_one_may_say_why_not():
    assert not rings(lambda _: button("Ring", "ring", 1, disabled=True))
    assert rings(lambda _: button("Ring", "ring", 1, disabled=False, aria_disabled=True))


def test_a_control_is_only_its_own_part_s_wherever_it_is_placed():
    outer = Bell(lambda _: inner.shown())
    both = joined(button("Inner", "ring", 1), outer.own(button("Outer", "ring", 2)))
    inner = outer.add("inner", Bell(lambda _: both))
    screen = Screen(outer)
    for part in ("", "inner"):
        for value in "12":
            tap(screen, value, part)
    assert (inner.rung, outer.rung) == (["1"], ["2"])


@pytest.mark.parametrize(
    "shown",
    [tag("p", LOOKALIKE), tag("p", title=LOOKALIKE), button(LOOKALIKE, "ring", LOOKALIKE)],
)
def test_a_person_s_text_that_looks_like_a_control_is_none(shown):
    assert not rings(lambda _: shown)


def test_a_player_called_star_does_not_stand_for_any_value():
    assert rings(lambda _: button("Anything", "ring", ANY_VALUE))
    assert not rings(lambda _: button("*", "ring", "*"))


def test_a_value_is_matched_as_the_browser_reads_it():
    assert rings(lambda _: button("Ring", "ring", '"Al" & <Bo>'), value='"Al" & <Bo>')


def test_a_stamp_stops_a_repeated_tap_in_silence_and_a_late_one_with_a_word():
    screen = Screen(Bell(lambda bell: button("Ring", "ring", 1, meant_for=str(len(bell.rung)))))
    tap(screen, meant_for="0")
    tap(screen, meant_for="0")
    assert (screen.panel.rung, screen.problem) == (["1"], "")
    tap(screen, meant_for="1")
    tap(screen, meant_for="0")
    assert (screen.panel.rung, screen.problem) == (["1", "1"], TOO_LATE)


def test_two_panels_that_show_the_same_markup_do_not_disturb_each_other():
    control = button("Ring", "ring", 1)
    one, other = Screen(Bell(lambda _: control)), Screen(Bell(lambda _: control))
    other.panel.draw = lambda _: Markup()
    other.refresh()
    tap(one)
    tap(other)
    assert (one.panel.rung, other.panel.rung) == (["1"], [])


def test_the_last_good_frame_keeps_its_controls():
    screen = Screen(Bell(lambda bell: button(1 / (len(bell.rung) - 1), "ring", 1)))
    tap(screen)
    assert "ZeroDivisionError" in screen.problem
    tap(screen)
    assert (screen.panel.rung, screen.problem) == (["1", "1"], "")
