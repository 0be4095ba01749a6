import gzip
import re

from tests.support import ROOT


def test_every_part_that_a_page_names_is_in_the_script_and_none_is_spare():
    def read(folder, pattern):
        return " ".join(path.read_text("utf-8") for path in (ROOT / folder).rglob(pattern))

    named = re.findall(r'script_part(?:\(|, )"([\w-]+)"', read("templates", "*.html"))
    named += re.findall(r'own_script = "(\w+)"', read("app", "views.py"))
    offered = re.findall(r'([\w-]+)"?: \(\) => import', read("static/js", "main.js"))
    assert set(named) == set(offered)


def test_styles_and_scripts_are_compressed_and_can_be_kept(student):
    page = student.open("/")
    [styles], [script] = page.select("[rel=stylesheet]"), page.select("script[src]")
    for url in (styles["href"], script["src"]):
        plain = student.client.get(url)
        packed = student.client.get(url, headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(packed.data) == plain.data
        assert "max-age=31536000" in packed.headers["Cache-Control"]


def test_a_file_is_not_served_under_another_versions_address(student):
    reply = student.client.get("/static/1/bundle/main.js")
    assert (reply.status_code, reply.headers["Cache-Control"]) == (404, "no-store")
