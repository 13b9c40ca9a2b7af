import re

from ohhell_lab.course.lessons import MORE_HANDS, theme_step


def check_it_has_what_the_key_lists(text):
    calls = re.findall(r'oh\.(drill|worked_hand|puzzles)\("?([\w ]+)', "\n".join(text.cells))
    themes = [given for name, given in calls if name == "puzzles"]
    themes += re.findall(r"(?<!\*)\*(\w[\w ]+)\*(?!\*)", text.prose)  # those in the Theme list
    steps = {theme_step(theme.replace(" ", "-")) for theme in themes}
    steps |= {f"{name.split('_')[-1]} {given}" for name, given in calls if name != "puzzles"}
    assert steps == {step for labels in MORE_HANDS.values() for step in labels}
