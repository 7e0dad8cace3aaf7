"""Just enough of a reader for the uncompressed PDFs that the sheets are."""

import re


def page_count(file):
    return len(re.findall(rb"/Type /Page\b", file))


def words_drawn(file):
    strings = re.findall(rb"\(((?:\\.|[^\\()])*)\) Tj", file)
    unbracketed = (re.sub(rb"\\([()])", rb"\1", string) for string in strings)
    return [string.decode("unicode_escape") for string in unbracketed]


def maker(file):
    return re.search(rb"/Creator \((.*?)\)", file)[1]
