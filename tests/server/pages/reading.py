"""A page as its reader sees it."""

import re
from html import unescape


def words(response, section=""):
    html = response.text
    html = html.partition(f'<section class="{section}"')[2].partition("</section>")[0] if section else html
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())
