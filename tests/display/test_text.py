from app.display.chart import axis_over, percent_axis
from app.display.controls import Choices
from app.display.text import shortened
from app.i18n import Language, using


def test_a_chinese_character_takes_the_room_of_two_letters():
    labels = ("á" * 16, "是" * 8, "是" * 9)
    assert [Choices("", (("", it),), "").is_wordy for it in labels] == [False, False, True]


def test_ticks_are_written_with_the_marks_of_the_language():
    with using(Language("comma", "Comma", ",", " ", "{}\xa0%")):
        assert axis_over("", [-0.5, 1]).ticks[0] == (-0.5, "−0,5")
        assert percent_axis("").ticks[1][1] == "25\xa0%"


def test_a_name_is_shortened_by_the_room_that_it_takes():
    names = ("abcdef", "abcdefg", "苹果汁", "苹果果汁")
    assert [shortened(it, 6) for it in names] == ["abcdef", "abcde…", "苹果汁", "苹果…"]
