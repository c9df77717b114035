"""The words of a page or a chart, without the tags."""

import re
from html import unescape
from xml.etree import ElementTree


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def words_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]
