from app.learn.labs.states.fitting import classify_digits


def test_on_the_digits_the_correction_usually_beats_counting():
    def better(digits):
        recovered, counted = (
            sum(abs(x - y) for x, y in zip(mix, digits.truth, strict=True))
            for mix in (digits.counts.box.raw, digits.counts.box.reports)
        )
        return recovered < counted

    results = [better(classify_digits(seed)) for seed in range(30)]
    assert results[0]
    assert sum(results) >= 22
