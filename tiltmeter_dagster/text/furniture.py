"""Page furniture that is not repeated, and so is no boilerplate: buttons, captions, and links to other articles."""

import re

_IN_CAPITALS = re.compile(r"\b[A-Z][A-Z'’]++(?:[ ,:'‘’-]++[A-Z][A-Z'’]*+\b)+")
_NAME = r"[A-Z][\w.'’-]*+"
# A photographer's credit ends a caption, as in "(Ann Quill/Gull Photo)", and "MORE" ends a list of other headlines.
_END_OF_AN_ASIDE = re.compile(
    rf"[(|] ?(?:Photo(?: by|:) )?{_NAME}(?: {_NAME}){{1,4}}+ ?/ ?{_NAME}(?: {_NAME}){{0,4}}+|(?<=[a-z\d'’\"”?] )MORE\b"
)
_FILE_PHOTO = re.compile(
    r"^(?:FILE\b|In this [^\n]{0,60}?\bphoto\b)[^\n]{0,400}?(?:[a-z]{4}\.(?= [A-Z])|$)", re.MULTILINE
)
_LONGEST_ASIDE = 350


def without_furniture(text: str) -> str:
    """A cut leaves a line break, so that no phrase forms across it."""
    kept, at = [], 0
    for end in _END_OF_AN_ASIDE.finditer(text):
        earliest = max(at, end.start() - _LONGEST_ASIDE)
        line = text.rfind("\n", earliest, max(end.start() - 1, 0))
        kept.append(text[at : line if line >= 0 else max(text.rfind(" ", at, earliest + 1), at)])
        at = end.end()
    text = _FILE_PHOTO.sub("\n", "\n".join([*kept, text[at:]]))
    return text if text.isupper() else _IN_CAPITALS.sub("\n", text)
