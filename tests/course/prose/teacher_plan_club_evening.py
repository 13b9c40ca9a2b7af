from tests.course.prose.plans import check_another_sheet, lesson  # noqa: F401


def check_where_it_sends_pupils(text):
    for words, number, call in (
        ("with the drill in [lesson 6]", 6, 'oh.drill("count")'),
        ("the drill in ducking in [lesson 3]", 3, 'oh.drill("duck")'),
        ("the stages of [lesson 8]", 8, "oh.stage("),
    ):
        assert words in text.prose
        assert any(call in cell for cell in lesson(number).cells)
