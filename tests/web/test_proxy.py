import pytest
from click.testing import CliRunner

from app.cli import main
from tests.markup import Page

PUBLIC = "https://stats.example.edu/base-rates"
FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}


def test_under_a_prefix_every_address_and_the_cookie_stay_inside_it(make_app):
    client = make_app(public_url=PUBLIC, proxies=1).test_client()
    first = client.get("/base-rates/teach", headers=FORWARDED)
    assert {"Secure", "Path=/base-rates"} <= set(first.headers["Set-Cookie"].split("; "))
    token = Page(first).select_one("[name=csrf_token]")["value"]

    def post(path, **form):
        options = {"data": {"csrf_token": token, **form}, "follow_redirects": True}
        return Page(client.post(path, headers=FORWARDED, **options))

    dashboard = post("/base-rates/teach", title="Statistics")
    assert dashboard.words(".address") == f"{PUBLIC}/join"
    post("/base-rates/join", code=dashboard.words("[data-join-code]"), name="Sam")

    waiting, seen = {"/base-rates/", dashboard.path}, set()
    while waiting:
        seen.add(address := waiting.pop())
        reply = client.get(address, headers=FORWARDED, follow_redirects=True)
        assert reply.status_code == 200, address
        for tag in Page(reply).select("*") if reply.mimetype == "text/html" else ():
            for url in filter(None, map(tag.get, ("href", "src", "action", "hx-get", "hx-post"))):
                url = url.removeprefix("https://localhost")
                assert url.startswith(("/base-rates/", "#", "?", "https://")), (address, url)
                if tag.name == "a" and url.startswith("/") and not {"?", "#"} & set(url):
                    waiting |= {url} - seen
    assert len(seen) > 50


def test_forwarded_headers_are_ignored_unless_a_proxy_is_declared(app):
    assert "Secure" not in app.test_client().get("/", headers=FORWARDED).headers["Set-Cookie"]


@pytest.mark.parametrize("url", ["stats.example.edu", "ftp://a", "http://a:b", "http://a/?x=1"])
def test_a_bad_public_url_is_refused(url):
    result = CliRunner().invoke(main, ["serve", "--public-url", url])
    assert result.exit_code == 2
    assert "--public-url" in result.output
