import pytest

WORKED = {"a": "3/4", "b": "0.25", "r": "37.5%"}


@pytest.fixture
def ask(app):
    return lambda **query: app.test_client().get("/api/audit", query_string=WORKED | query)


def test_the_worked_example(ask):
    reply = ask(candidate="1/4", t="¼", posterior="0.5", **{"class": "Unique"})
    solution = {"class": "unique", "t": "1/4", "posterior": "1/2", "residual": "0"}
    assert solution.items() <= reply.json["solution"].items()
    assert reply.json["table"] == {
        "s_pos": "3/16",
        "s_neg": "1/16",
        "n_pos": "3/16",
        "n_neg": "9/16",
    }
    assert reply.json["checks"] == dict.fromkeys(["witness", "class", "t", "posterior"], "correct")
    assert reply.json["passed"] is True
    assert "Set-Cookie" not in reply.headers


def test_an_incompatible_problem_needs_no_witness(ask):
    word = "incompatible"
    reply = ask(a="1/2", b="1/2", t=word, posterior="no solution", **{"class": word}).json
    assert (reply["table"], reply["checks"]["witness"], reply["passed"]) == (
        None,
        "not_needed",
        True,
    )
    assert reply["solution"]["residual"] == "-1/8"


def test_a_class_that_is_none_of_the_three_is_unreadable(ask):
    assert ask(**{"class": "1/4"}).json["checks"]["class"] == "unreadable"


@pytest.mark.parametrize("field", ["a", "b", "r", "candidate"])
@pytest.mark.parametrize("text", ["2", "1/0", "undefined", "0e999999999", ["1/2", "1/3"]])
def test_a_bad_given_is_named(ask, field, text):
    reply = ask(**{field: text})
    assert reply.status_code == 400
    assert reply.json["error"].startswith(f"{field}: ")
