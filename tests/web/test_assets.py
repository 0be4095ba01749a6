import gzip
import re
from urllib.parse import urljoin


def test_a_page_preloads_every_module_that_it_imports(student):
    page = student.open("/")
    preloaded = {link["href"] for link in page.select("[rel=modulepreload]")}
    imported = {script["src"] for script in page.select("script[type=module]")}
    for url in preloaded:
        reply = student.client.get(url)
        assert reply.mimetype == "text/javascript"
        imported |= {urljoin(url, path) for path in re.findall(r'"(\.[^"]+\.js)";', reply.text)}
    assert imported == preloaded


def test_styles_and_scripts_are_compressed_and_can_be_kept(student):
    for link in student.open("/").select("[rel=stylesheet], [rel=modulepreload]"):
        plain = student.client.get(link["href"])
        packed = student.client.get(link["href"], headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(packed.data) == plain.data
        assert "max-age=31536000" in packed.headers["Cache-Control"]


def test_a_file_is_not_served_under_another_versions_address(student):
    reply = student.client.get("/static/1/js/page/main.js")
    assert (reply.status_code, reply.headers["Cache-Control"]) == (404, "no-store")
