"""The fields of a board, and of the panels under it."""

from collections.abc import Sequence
from fractions import Fraction

from app.core.mixture import CLASSES, HALF, PRESETS, Keyword
from app.engine.field import ChoiceSetting, Field, Kind, NumberSetting, spoiler
from app.engine.state import State
from app.i18n import ENGLISH, N_, Np_, using
from app.learn.board import markers
from app.learn.story import STORIES, WORKED_EXAMPLE, Story
from app.parsing.answers import read_probability, read_value
from app.parsing.numerals import Unreadable


class Given(NumberSetting[Fraction]):
    """a, b or r. Its last valid value is kept as a fraction, which may be too long to type."""

    def __init__(self, name: str, default: Fraction) -> None:
        super().__init__(name, str(default), read_probability, name)

    def to_last_valid(self, text: str) -> str:
        return str(self.read(text))

    def from_last_valid(self, kept: str) -> Fraction:
        return Fraction(kept)


def _arrange_markers(state: State) -> State:
    try:
        candidate = CANDIDATE.read(state[CANDIDATE])
    except Unreadable:
        return state
    places = markers.arrange(candidate, [state[marker] for marker in MARKER_FIELDS])
    return state.with_text(dict(zip(MARKER_FIELDS, places, strict=True)))


def _count_markers(state: State) -> State:
    candidate = markers.candidate_of(tuple(state[marker] for marker in MARKER_FIELDS))
    return state.with_text({CANDIDATE: str(candidate)})


def _read_source(text: str, quantity: str) -> Fraction:
    source = read_probability(text, quantity)
    if source in (0, 1):
        raise Unreadable(
            N_("The source had both states, so this must be more than 0 and less than 1.")
        )
    return source


def _read_delta(text: str, quantity: str) -> Fraction:
    delta = read_value(text, quantity, is_share=True)
    if abs(delta) > 1:
        raise Unreadable(N_("r cannot move by more than 1. For a percent, add %%."))
    return delta


def _read_unless_blank(text: str, quantity: str) -> Fraction | None:
    return read_probability(text, quantity) if text.strip() else None


A = Given("a", WORKED_EXAMPLE.channel.a)
B = Given("b", WORKED_EXAMPLE.channel.b)
R = Given("r", WORKED_EXAMPLE.r)
GIVENS = (A, B, R)
PRESET_NAMES = {
    # Translators: Its two rates are far apart.
    "separated": Np_("kind of detector", "separated"),
    "reversed": Np_("kind of detector", "reversed"),
    "weak": Np_("kind of detector", "weak"),
    "blind": Np_("kind of detector", "blind"),
    # Translators: It never flags anything.
    "silent": Np_("kind of detector", "silent"),
}

# The candidate and the markers show one value, so a change to either updates the other.
CANDIDATE: NumberSetting[Fraction] = NumberSetting(
    "candidate", str(HALF), read_probability, "candidate", on_change=_arrange_markers
)
MARKER_FIELDS: Sequence[Field] = tuple(
    Field(f"marker-{number}", Kind.SETTING, place, options=("S", "N"), on_change=_count_markers)
    for number, place in enumerate(markers.arrange(HALF), 1)
)

MIX_FIELDS = (CANDIDATE, *MARKER_FIELDS)
MIX_NAMES = frozenset(field.name for field in MIX_FIELDS)

STORY = ChoiceSetting("story", {id: story.scenario.title for id, story in STORIES.items()})
# Any edit takes away the question above the free board, and this one does nothing else.
DOOR = Field("door", Kind.VIEW, options=("", "hidden"))
# How the amounts in a population are shown.
AMOUNT_NAMES = {
    "counts": Np_("show the amounts as", "counts"),
    "percents": Np_("show the amounts as", "percents"),
    "fractions": Np_("show the amounts as", "fractions"),
}
AMOUNTS = Field("amounts", Kind.VIEW, "counts", options=tuple(AMOUNT_NAMES))

CLASS = Field("class", Kind.ANSWER, options=("", *CLASSES))
CLASS_OPTIONS = (
    (Keyword.UNIQUE, Np_("how many mixes", "Only one")),
    (Keyword.NOT_IDENTIFIED, Np_("how many mixes", "Many")),
    (Keyword.INCOMPATIBLE, Np_("how many mixes", "None")),
)
T = Field("t", Kind.ANSWER)
POSTERIOR = Field("posterior", Kind.ANSWER)
ANSWERS = (CLASS, T, POSTERIOR)

FORWARD_PANEL = spoiler("panel-forward")
CURVE_PANEL = spoiler("panel-curve")
SOURCE_PANEL = spoiler("panel-source")
SENSITIVITY_PANEL = spoiler("panel-sensitivity")
CHALLENGE_PANEL = spoiler("panel-challenge")
PANELS = (FORWARD_PANEL, CURVE_PANEL, SOURCE_PANEL, SENSITIVITY_PANEL, CHALLENGE_PANEL)

# A base rate to try on the curve of the forecast.
WHAT_IF = NumberSetting("what-if", "50%", read_probability, "t", shared=False)
SOURCE = NumberSetting("source", str(HALF), _read_source, "source", shared=False)
DELTA = NumberSetting("delta", "1/8", _read_delta, "Δr", shared=False)
BESIDE = Field("beside", Kind.SETTING, "weak", options=tuple(PRESETS))
RIVAL = {
    quantity: NumberSetting(f"rival-{quantity}", "", _read_unless_blank, quantity, shared=False)
    for quantity in ("a", "b", "t")
}

BOARD_FIELDS = (
    *GIVENS,
    *MIX_FIELDS,
    *ANSWERS,
    AMOUNTS,
    *PANELS,
    WHAT_IF,
    SOURCE,
    DELTA,
    BESIDE,
    *RIVAL.values(),
)


def board_text(story: Story, candidate: Fraction) -> dict[Field, str]:
    """The text of the fields that put this problem and this candidate on a board.

    The candidate is a fraction, so that it cannot be taken for a rounding of the answer.
    """
    (a, b), r = story.problem
    write = story.notation.write if story.is_in_percents else str
    places = dict(zip(MARKER_FIELDS, markers.arrange(candidate), strict=True))
    with using(ENGLISH):
        return {A: write(a), B: write(b), R: write(r), CANDIDATE: str(candidate), **places}
