"""Telling a site's notice to its reader from a paragraph of news.

A notice speaks to the reader, about the site, and reports nobody's words. No single word or phrase makes one.
"""

import re
from dataclasses import dataclass

from tiltmeter_dagster.ingest.collect.words import topic_words, words

_QUOTATION = re.compile(r"""(?<!\w)[“"][^“”"]*+[”"]""")
_REPORTING = re.compile(r"\b(said|says|told|wrote|asked|warned|argued|admitted|according|he|she|his|her)\b", re.I)
_TO_THE_READER = re.compile(r"\b(you|your|we|our|please)\b", re.I)
_OF_THE_SITE = re.compile(
    r"\b(?:subscri\w+|member(?:ship|s)?|accounts?|(?:log|sign)(?:ged|ed)?[ -]?(?:in|up)|passwords?|e-?mail|newsletters?"
    r"|unlimited|unlock|access|premium|trial|free|cancel|offers?|journalism|articles?|story|stories|content|pages?"
    r"|read(?:ing|ers?)?|continue|cookies?|consent|privacy|personali[sz]\w+|partners|ads?|advertis\w+|blocker|devices?"
    r"|browsers?|browsing|javascript|enabled?|disabled?|(?:re)?load(?:ing)?|click|verif\w+|human|(?:ro)?bots?"
    r"|connection|exclusive|upgrade|supporters?|paywall|(?:web)?site|app|(?:un)?available)\b"
    r"|[$€£]\d[\d.,]* ?(?:a|per|/|for) ?\w+",
    re.I,
)
_COMMAND_OR_PRICE = re.compile(
    r"(?:^|(?<=[.!?] ))(?!(?:In|On|At|As|If|By|Of|For|From|With|But|And|Yet|After|Under|Over|When|While|Now)\b)"
    r"[A-Z][a-z]+(?<!s)(?<!ly)(?<!day)(?<!ed)(?<!ing) (?:now|today|an?|the|this|it|us|here|again)\b"
    r"|[$€£]\d{1,2}(?:[.,]\d\d)?(?![.,]?\d| ?[mbt]r?illion|[a-zA-Z])"
)
_LEAST_SHARE_TO_SUSPECT, _LEAST_SHARE_TO_CUT = 0.12, 0.2

_PROMPT = re.compile(
    r"\b(we|this (web)?site|our (web)?site)( and our partners)? uses? cookies|\baccept (all )?cookies"
    r"|^(please )?(subscribe|sign (in|up)|log ?in|register|enable javascript|disable your ad ?blocker)\b"
    r"|\bto (continue|keep) reading\b|\balready (a subscriber|have an account)\?|\byour (free|monthly) article"
    r"|^this (article|content|story) is (only )?(available |reserved )?(to|for) (our )?(subscribers|members)"
    r"|^advertisement$",
    re.IGNORECASE,
)
_LONGEST_PROMPT = 600
_LONGEST_LABEL = 2


@dataclass(frozen=True)
class _Signs:
    to_the_reader: int
    of_the_site: int
    words: int

    def fill(self, share: float) -> bool:
        return self.of_the_site > 0 and self.to_the_reader + self.of_the_site >= max(2, share * self.words)


def _signs(paragraph: str, topic: set[str]) -> _Signs:
    """A word of the article's topic is no sign: there is news about cookies."""
    own = _QUOTATION.sub(" ", paragraph)
    if _REPORTING.search(own):
        return _Signs(0, 0, len(words(paragraph)))
    of_the_site = sum(not topic_words(found) & topic for found in _OF_THE_SITE.findall(own))
    return _Signs(len(_TO_THE_READER.findall(own)), of_the_site, len(words(paragraph)))


def is_notice(paragraph: str, topic: set[str]) -> bool:
    """Sure enough to doubt a page, but not to cut a paragraph out of an article."""
    signs = _signs(paragraph, topic)
    on_topic = len(topic_words(paragraph) & topic)
    return signs.fill(_LEAST_SHARE_TO_SUSPECT) and signs.to_the_reader + signs.of_the_site > on_topic


def notices_among(paragraphs: list[str], topic: set[str]) -> list[bool]:
    """Where a page has many, a notice runs on until a paragraph returns to the topic or reports something."""
    found = [is_notice(paragraph, topic) for paragraph in paragraphs]
    for place, paragraph in enumerate(paragraphs[1:] if sum(found) >= len(found) / 4 else [], 1):
        if found[place - 1] and not _REPORTING.search(paragraph) and len(topic_words(paragraph) & topic) < 2:
            found[place] = True
    return found


def may_be_notice(text: str, topic: set[str]) -> bool:
    """By its grammar: it addresses the reader, commands, or names a price. Only for a text that is off the topic."""
    own, signs = _QUOTATION.sub(" ", text), _signs(text, topic)
    pitches = 0 if _REPORTING.search(own) else signs.to_the_reader + len(_COMMAND_OR_PRICE.findall(own))
    return pitches > 0 and pitches + signs.of_the_site >= _LEAST_SHARE_TO_SUSPECT / 2 * signs.words


def mentions_the_site(text: str) -> bool:
    return _signs(text, set()).of_the_site > 0


def is_worded_as_prompt(paragraph: str) -> bool:
    """Up to 0.3.0 this alone cut a paragraph, and `refetch` must still recognise those bodies."""
    return len(paragraph) <= _LONGEST_PROMPT and bool(_PROMPT.search(paragraph))


def without_prompts(paragraphs: list[str], title: str) -> list[str]:
    """Where there is doubt a paragraph stays: the blind read cuts what an outlet repeats."""
    topic = topic_words(title)

    def is_prompt(paragraph: str) -> bool:
        signs = _signs(paragraph, topic)
        return is_worded_as_prompt(paragraph) and (signs.words <= _LONGEST_LABEL or signs.fill(_LEAST_SHARE_TO_CUT))

    def is_appeal(paragraph: str) -> bool:
        signs = _signs(paragraph, topic)
        return signs.to_the_reader > 0 and signs.of_the_site > 1 and signs.fill(_LEAST_SHARE_TO_CUT)

    kept = [paragraph for paragraph in paragraphs if _QUOTATION.match(paragraph) or not is_prompt(paragraph)]
    while len(kept) > 1 and not _QUOTATION.match(kept[-1]) and is_appeal(kept[-1]):
        kept.pop()
    return kept
