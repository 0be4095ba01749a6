from app.learn.labs.shift.model import MYSTERIES


def test_the_mysteries_cover_every_answer():
    names = {pair.kind for pair in MYSTERIES.values()}
    assert names == {"covariate", "drift", "outcome", "cspd", "several", "none"}
