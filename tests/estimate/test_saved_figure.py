from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest


@pytest.mark.parametrize("forbidden", ["\uffff", "\ufffe", "\x00", "\x0b", "\x1b"])
def test_a_character_that_xml_forbids_is_left_out_of_a_download(student, forbidden):
    grid = {"name": [f"cat{forbidden}", "dog"], "count": [80, 20, 5, 95], "new": [300, 700]}
    page = student.open(f"/estimate/classifier?{urlencode(grid, doseq=True)}")
    address = page.select_one("#save-figure")["href"]
    figure = ElementTree.fromstring(student.client.get(address).data)
    assert "cat" in [each.text for each in figure.findall(".//{*}text")]
    assert forbidden not in student.client.get(address.replace("svg", "csv")).text
