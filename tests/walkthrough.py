"""What a student does to finish each page, with the answers written out independently."""

from app.learn.generator import generate


def answers(kind, t=None, posterior=None):
    return [f"class={kind}", f"t={t or kind}", f"posterior={posterior or kind}"]


GUIDE = {
    "guide/1": ["marker-3=N", "marker-4=N", *answers("unique", "1/4", "1/2"), "forecast=no"],
    "guide/2": [
        *("prediction=rise", "preset=reversed", *(f"marker-{n}=S" for n in (3, 4, 5, 6))),
        *answers("unique", "3/4", "1/2"),
    ],
    "guide/3": ["keep", "candidate=0", "keep", "candidate=1", "keep", *answers("not identified")],
    "guide/4": ["r=3/8", "marker-1=N", *answers("incompatible")],
    "guide/5": ["marker-8=S", *answers("not identified", posterior="undefined")],
    "guide/wrap-up": ["separated=1/4", "weak=1/2", "interval=no", "invariance=no"],
}


def play(activity, *edits):
    snapshot = activity.snapshot()
    for edit in edits:
        name, _, value = edit.partition("=")
        snapshot = activity.apply(snapshot, name, value)
    return snapshot


# A lab's setting is named after its beat. These are the required beats, with a prediction or two.
LABS = {
    "labs/shift": [
        *("survivor=outcome", "made-outcome_seek=3", "flipped=0.74", "made-drift_misrecorded=10%"),
        *("made-covariate_reach=2", "made-cspd_reach=2", "made-cspd_misrecorded=1/5"),
        *("made-none_q14=10", "pair-A=outcome", "pair-B=covariate", "pair-C=none"),
        *("pair-D=drift", "pair-E=several", "pair-F=cspd"),
    ],
    "labs/response": [
        *("yeses=19/50", "asked_flip", "t=15%", "traded_c=2/3", "price=3"),
        *("tossed_c=1/2", "fair=not identified"),
    ],
    "labs/case-control": [
        *("survivor=odds ratio", "matched_ratio=1", "slope=straight"),
        *("factor_shape=bent", "factor=37/13", "cases_shape=bent", "cases=13/25", "controls=37/25"),
        *("smoking=14.0", "risk=no"),
    ],
    "labs/decisions": [
        *("built_g4=1", "built_g3=1/2", "threshold=1/3", "regret=3/25"),
        *("repaired_own-threshold=37/63", "needs=no", "breaks=order", "broken_spoiled=1/2"),
    ],
    "labs/learners": [
        *("moves=intercept", "fit-probit_ratio=9", "fit-lda_ratio=9", "bent=more"),
        *("fit-logit_ratio=9", "margin=hard", "fit-hard_ratio=9", "fit-soft_c=0.02"),
        *("training=fade", "fit-network_epochs=2000", "fit-network-l2_epochs=2000"),
    ],
    "labs/samples": [
        *("strayed_draws=1000", "estimate=-1/8", "weakened_a=0.35", "which=interval"),
        *("cure=lower", "misled_n=1,000", "exposed_labels=yes"),
        *("known_own-b=1%", "false-alarms=50/3330"),
    ],
    "labs/states": [
        *("outside_mu1=9/10", "outside_mu2=1/20", "outside_mu3=1/20", "weight=2.5", "room=1/2"),
        *("many_m13=1/2", "many_m23=1/2", "many_m33=0", "corner=unique"),
        *("cornered_mu1=1", "cornered_mu2=0", "luck=none", "trust=sampling"),
    ],
    "labs/scores": [
        *("cut_cutoff=4", "wrong-flags=0.3", "fewest_cutoff=4", "fewest-rare_cutoff=6"),
        *("forecast=20/27", "stepped_steps=10", "broken_confidence=2", "cure=calibrate"),
        *("compared_method=scores", "why=sure"),
    ],
}


def solve_next_problem(student, *first):
    """The next problem of a class's practice page, after any other edits."""
    path = student.open("/class/practice?after=0").path
    key = generate(int(path.rpartition("/")[2])).story.answers
    right = answers("unique", key.t, key.posterior)
    return student.edit(path, *first, f"candidate={key.t}", *right, "check")
