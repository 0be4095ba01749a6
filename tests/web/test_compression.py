import gzip

import pytest


@pytest.mark.parametrize(
    ("accepted", "is_packed"),
    [("gzip, br", True), ("br;q=1, gzip;q=0.5", True), ("gzip;q=0", False), ("", False)],
)
def test_an_export_is_compressed_if_the_browser_accepts_that(teacher, accepted, is_packed):
    address = f"{teacher.root}/students.csv"
    reply = teacher.client.get(address, headers={"Accept-Encoding": accepted})
    assert ("Content-Encoding" in reply.headers) == is_packed
    assert reply.content_length == len(reply.data)
    data = gzip.decompress(reply.data) if is_packed else reply.data
    assert data == teacher.client.get(address).data
