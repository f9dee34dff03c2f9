"""From a byline to its authors, so that "By ANA REYES and Tom Okafor, Staff Writers" is two people."""

import re
from functools import lru_cache

from tiltmeter_dagster.core.markup import letters

_LONGEST = 1000
_MOST_AUTHORS = 3  # a longer list is mostly a crawler's, of every name on the page
_ADDRESS = re.compile(r"\S+@\S+|@\w+|https?://\S+|www\.\S+")
_BETWEEN = re.compile(r"[,;|&/()\[\]\n•·]|\s[-–—]\s|(?<![\w-])(?:and|with|by|for|in)(?![\w-])", re.IGNORECASE)
_SUFFIX = re.compile(r",?\s+(Jr|Sr|II|III|IV)\b\.?", re.IGNORECASE)
# As libraries write names: "Reyes, Ana M; Okafor, Tom".
_SURNAME_FIRST = re.compile(r"((?:(?:de|del|la|van|von|der) )*[^\s,]+), ([^\s,]+(?: \w\.?)*)", re.IGNORECASE)
_ROLE = re.compile(
    r"\b(?:(?:senior|chief|staff|special|associate|assistant|deputy|managing|executive|contributing|guest|national|"
    r"political|politics|congressional|opinion|news|foreign|white house|washington|business|media|legal)\s+)*"
    r"(?:writers?|reporters?|correspondents?|editors?|contributors?|columnists?|analysts?|producers?|bureau|staff)\b",
    re.IGNORECASE,
)
_CREDIT = re.compile(r"^(?:written|reported|reporting|posted|story|analysis|opinion|commentary|by)\b:?", re.IGNORECASE)
_ORGANISATION = re.compile(
    r"\b(?:news|press|times|journal|media|network|radio|online|agency|service|today|business|examiner|tribune|"
    r"herald|review|(?:national|washington|york|huffington) post)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=100_000)
def authors_in(byline: str, outlet: str) -> tuple[str, ...]:
    """An agency, or a single word, counts only where no person is named. The outlet itself never does."""
    text = _SUFFIX.sub(lambda found: f" {found[1]}", _ADDRESS.sub(" ", byline[:_LONGEST]))
    parts = (_ROLE.sub(",", each).strip(" ,") for each in text.split(";"))
    text = ";".join(f"{found[2]} {found[1]}" if (found := _SURNAME_FIRST.fullmatch(each)) else each for each in parts)
    names = (" ".join(_CREDIT.sub("", each.strip()).strip(" .:'\"-*").split()) for each in _BETWEEN.split(text))
    own = letters(outlet.replace("-", " ")).removesuffix("com")
    spelled = [_spelled(name) for name in names if name[:1].isalpha() and letters(name) != own]
    people = [name for name in spelled if " " in name and not _ORGANISATION.search(name)]
    authors = tuple(dict.fromkeys(people or spelled))
    return authors if len(authors) <= _MOST_AUTHORS else ()


def _spelled(name: str) -> str:
    return name.title() if " " in name and (name.isupper() or name.islower()) else name
