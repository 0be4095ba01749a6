"""Teaching notes for some of the pages. The answers are left to the core."""

from typing import NamedTuple

from app.i18n import N_


class Note(NamedTuple):
    minutes: int
    ask: str
    expect: str


NOTES = {
    "start": Note(
        10,
        N_(
            "Hold the class here, and vote on the first guess before anyone can see its answer. "
            "Then show the crowd on your own board, and let the students go on alone."
        ),
        N_(
            "Many choose the answer nearest to the test's accuracy. Ask them how many healthy "
            "people took the test."
        ),
    ),
    "diagnosis/predictive-values": Note(
        15,
        N_("Which two boxes of the tree could a patient with this result be in?"),
        N_(
            "The sensitivity is given as the positive value, and the specificity as the negative "
            "one. Both divide by the true state, and not by the result."
        ),
    ),
    "diagnosis/likelihood-ratios": Note(
        15,
        N_("Which of these numbers would stay the same in another clinic?"),
        N_(
            "The sensitivity is divided by the specificity, and the ratio is multiplied by a "
            "probability. Show that this can give more than 100%%."
        ),
    ),
    "diagnosis/second-test": Note(
        15,
        N_("What is the prevalence among those who take the second test?"),
        N_(
            "The first result is forgotten, or the two chances are added. Ask for a real cause "
            "that would fool both tests."
        ),
    ),
    "guide": Note(
        4,
        N_(
            "The camera flagged 12 of 32 parts. Are 12 of them scratched? Start a vote on the "
            "projector. To keep the answer for step 1, end the vote before the reveal, and come "
            "back to it."
        ),
        N_("Many guess 12. Move one marker on your own board, and count its four tickets aloud."),
    ),
    "guide/1": Note(
        8,
        N_("One marker moves from scratched to normal. Why do only two of its three flags go?"),
        N_(
            "r is given for t, and the old forecast for P(S|+). Point at the denominators: all "
            "the tickets for t, and only the flagged column for the forecast."
        ),
    ),
    "guide/2": Note(
        5,
        N_("Is a detector that is usually wrong useless? Have them predict before they switch."),
        N_(
            "Some call it incompatible because a < b. Others conclude that the forecast never "
            "moves, when it recurs here by coincidence."
        ),
    ),
    "guide/3": Note(
        7,
        N_(
            "Who found a witness? Who found a different one? Show the results on the projector: "
            "everyone is right, and they disagree."
        ),
        N_(
            "The middle, or the student's own witness, is given as the answer. Ask whether a "
            "million more reports would choose between two neighbours' boards."
        ),
    ),
    "guide/4": Note(
        5,
        N_("Nobody can match the count. Whose fault is that: the student's, or the givens'?"),
        N_(
            "“Not identified” is carried over from step 3. Too many answers and none are opposite "
            "troubles. Some also offer the nearest t."
        ),
    ),
    "guide/5": Note(
        5,
        N_("Is there a true t here? Is there a true P(S|+)? Why do the two get different words?"),
        N_(
            "P(S|+) is given as 0, or with the same keyword as t. Have them point at the tickets "
            "in its denominator."
        ),
    ),
    "guide/wrap-up": Note(
        6,
        N_("Which of the two cameras would you buy? What would show that it had drifted?"),
        N_(
            "The move in t is read as an error bar, though nothing was sampled. An exact fit is "
            "read as proof that the camera is unchanged."
        ),
    ),
    "guide/unseen": Note(
        5,
        N_("Everyone has other numbers, so compare methods with a neighbour, and not answers."),
        N_("Rules that step 1's numbers let through, such as a − b for the forecast, fail here."),
    ),
    "guide/conclusion": Note(
        5,
        N_("Which of your four sentences could be false while all the arithmetic is right?"),
        N_(
            "The inferred t is written up as observed, and the assumption as a finding. Read one "
            "good conclusion aloud."
        ),
    ),
    "labs/response": Note(
        20,
        N_(
            "Use the class as the data. On the projector, choose “Ask the room”, and ask a "
            "question through the coin. Before you count, ask how many yeses the coin alone would "
            "give."
        ),
        N_(
            "With a small class the interval is wide, and may pass 0%% or 100%%. That is the "
            "price of the privacy."
        ),
    ),
}
