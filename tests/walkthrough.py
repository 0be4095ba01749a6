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


LABS = {
    "labs/shift": [
        *("survivor=outcome", "sample", "task=2", "flipped=0.74", "copy", "flip"),
        *("task=3", "copy", "remix", "flip", "to-zero=3/4", "to-one=3/4", "flip", "task=4"),
        *("pair-A=outcome", "mystery=B", "pair-B=covariate", "mystery=C", "pair-C=none"),
        *("mystery=D", "pair-D=drift", "mystery=E", "pair-E=several", "mystery=F", "pair-F=cspd"),
    ],
    "labs/response": [
        *("yeses=19/50", "c=3/4", "flip", "task=2", "t=15%", "task=3", "c=2/3", "price=3"),
        *("task=4", "c=1/2", "fair=not identified"),
    ],
    "labs/case-control": [
        *("survivor=odds ratio", "ratio=1", "shape=bent", "slope=straight", "task=2"),
        *("factor=37/13", "task=3", "cases=13/25", "controls=37/25"),
        *("task=4", "smoking=14.0", "risk=no"),
    ],
    "labs/decisions": [
        *("g4=1", "g3=1/2", "task=2", "threshold=1/3", "regret=3/25"),
        *("task=3", "own-threshold=37/63", "needs=no", "task=4", "breaks=order", "spoiled=1/2"),
    ],
    "labs/learners": [
        *("moves=intercept", "ratio=9", "learner=probit", "fit-shown=probit"),
        *("learner=lda", "fit-shown=lda", "task=2", "bent=more"),
        *("learner=logit", "shape=bent", "fit-shown=logit-bent", "task=3", "margin=hard"),
        *("learner=hard", "fit-shown=hard", "learner=soft", "fit-shown=soft", "task=4"),
        *("training=fade", "learner=network", "fit-shown=network"),
        *("learner=network-l2", "fit-shown=network-l2"),
    ],
    "labs/samples": [
        *("estimate=-1/8", "draws=1000", "task=2", "a=0.35", "which=interval", "task=3", "a=3/4"),
        *("cure=lower", "drift=yes", "n=1,000", "labels=yes"),
        *("task=4", "false-alarms=50/3330", "rates=known"),
    ],
    "labs/states": [
        *("weight=2.5", "mu1=9/10", "mu2=1/20", "mu3=1/20", "task=2", "room=1/2", "corner=unique"),
        *("m13=9/20", "m23=2/5", "m33=3/20", "mu1=9/20", "mu2=2/5", "mu3=3/20"),
        *("mu1=4/5", "mu2=1/10", "mu3=1/10", "task=3"),
        *("matrix=\tcat\tdog\ncat\t40\t5\ndog\t10\t45", "rows=states", "reports=300 700", "load"),
        *("task=4", "trust=sampling"),
    ],
}


def solve_next_problem(student, *first):
    """The next problem of a class's practice page, after any other edits."""
    path = student.open("/class/practice?after=0").path
    key = generate(int(path.rpartition("/")[2])).story.answers
    right = answers("unique", key.t, key.posterior)
    return student.edit(path, *first, f"candidate={key.t}", *right, "check")
