from tests.support import Browser


def test_a_post_needs_its_csrf_token_and_a_sane_size(student):
    assert student.client.post("/", data={"revision": "0", "t": "1"}).status_code == 403
    assert student.post("/", {"revision": "0", "t": "1" * 300_000}).status == 413
    assert student.open("/").value("t") == ""


def test_the_cookie_and_the_policy_are_strict(app):
    headers = app.test_client().get("/").headers
    assert "HttpOnly" in headers["Set-Cookie"]
    assert "SameSite=Lax" in headers["Set-Cookie"]
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_a_token_that_was_accepted_is_still_refused_with_another_cookie(app, student):
    other = Browser(app)
    assert student.edit("/", "t=1").status == other.edit("/", "t=1").status == 200
    other.token = student.token
    assert other.edit("/", "t=2").status == 403
