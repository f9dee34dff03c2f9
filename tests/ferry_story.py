"""One fictional article, and pages that do and do not show it. Every name in them is invented."""

TITLE = "Assembly passes ferry subsidy"
SUMMARY = "Island towns would keep their winter boats under a measure that now goes to the governor."
PARAGRAPHS = [
    "The Assembly approved the ferry subsidy on Tuesday after a sitting that ran until dawn, and sent the measure on "
    "to a governor who has not taken a side.",
    "Its backers said that island towns would lose their winter boats without the money, as Marlowick did last year.",
    "Opponents called it a gift to two shipping firms, and promised to take it out of the spring budget.",
    "Odile Quillfeather, who wrote the measure, said she expected a signature within the month, though aides doubt it.",
    "The first payments would reach the operators in October, when the summer timetable ends and crossings are halved.",
    "A second measure, on harbor fees, was put off until the next sitting.",
]
TEXT = "\n".join(PARAGRAPHS)


def html(paragraphs=PARAGRAPHS, title=TITLE, head="", after=""):
    text = "".join(f"<p>{each}</p>" for each in paragraphs)
    return (
        f"<!doctype html><html><head><meta charset='utf-8'><title>{title} | The Iron Gull</title>{head}</head><body>"
        "<header><nav><a href='/'>Home</a> <a href='/join'>Subscribe</a></nav></header>"
        f"<main><article><h1>{title}</h1>{text}{after}</article></main>"
        "<footer><p>A fictional outlet. Sign up for our newsletter.</p></footer></body></html>"
    )


def front_page(*stories):
    cards = "".join(
        f"<div><h3><a href='/s{number}'>{title}</a></h3><p>{lede}</p></div>"
        for number, (title, lede) in enumerate(stories)
    )
    return f"<html><head><title>The Iron Gull</title></head><body><main><h1>Latest</h1>{cards}</main></body></html>"


NOT_FREE = '<script type="application/ld+json">{"@type": "NewsArticle", "isAccessibleForFree": "False"}</script>'
OFFERS = {
    "plain": "Subscribe to continue reading.",
    "price": "Full coverage starts at $1 a week. Cancel any time.",
    "members": "The rest of this story is for members of the Gull Club.",
    "account": "Create a free account to see the rest.",
    "meter": "You have used all five of your articles this month.",
    "appeal": "Good journalism costs money. Stand with our newsroom today.",
    "on topic": "Want the whole story of the ferry subsidy? Get unlimited access with a subscription.",
    "command": "Upgrade now to see what happens next.",
    "price list": "Basic: $4 monthly. Plus: $9 monthly, with puzzles and recipes.",
    "Spanish": "Hay más. Suscríbete para seguir leyendo.",
    "German": "Diesen Beitrag gibt es nur mit Abo. Jetzt vier Wochen lang kostenlos testen, jederzeit beenden.",
    "French": "La suite est réservée aux abonnés. Profitez de tous nos contenus sans engagement.",
}
_CONSENT = [
    "Gull Media and 212 partners store and access information on a device, and process personal data such as "
    "identifiers and browsing history, for personalised advertising and content, and to measure audiences.",
    "With your permission we may use precise location data, which passes to vendors in other countries. You can "
    "change your choices at any time, and some vendors rely on a legitimate interest in place of consent.",
    "Strictly necessary cookies keep the site working and cannot be switched off. They are set in answer to actions "
    "such as logging in or filling in forms.",
    "Performance cookies count visits and sources of traffic. All such information is pooled and so is anonymous.",
    "Information may be combined with records from other sources, kept for up to thirteen months, and used to build "
    "profiles. Objections can be made purpose by purpose, and apply to every title in the group.",
    "Refusal does not stop advertisements from being shown, but they will be less relevant. A list of vendors, with "
    "the purposes that each has declared and the periods for which each keeps records, is given below.",
]
NOTICES = {name: [offer] for name, offer in OFFERS.items()} | {
    "long consent": _CONSENT,
    "long Spanish consent": [
        "Nosotros y nuestros socios almacenamos información en un dispositivo y tratamos datos personales para "
        f"publicidad y contenido, medición de audiencia y desarrollo de servicios, según la finalidad {number}."
        for number in range(6)
    ],
    "bot check": ["Checking that the connection is secure. This takes a few seconds.", "Ray 7f3a. Guarded by Moat."],
    "press and hold": ["Press and hold the button to confirm that you are a human."],
    "scripts": ["JavaScript is switched off. Turn it on and reload."],
    "region": ["This content is not available in Europe, for legal reasons."],
    "error": ["Something went wrong. Try again later."],
    "quoted headline": [f"“{TITLE}” is one of many pieces that supporters of the Gull see first. Join today."],
}
_OTHERS = [
    ("Ten soups for winter", "Cooks pick the bowls that got them through the coldest January in years."),
    ("Rowers win by a whisker", "A late sprint settled the regatta in front of a record crowd at Tidewick."),
]
WALLS = {
    **{f"{name}, alone": html(text, title="One moment") for name, text in NOTICES.items()},
    **{f"{name}, under the headline": html(text) for name, text in NOTICES.items()},
    **{f"{name}, after the opening": html([*PARAGRAPHS[:2], offer]) for name, offer in OFFERS.items()},
    "summary, then consent": html([SUMMARY, *_CONSENT]),
    "consent, then summary": html([*_CONSENT[:3], SUMMARY]),
    "offer in a box": html(PARAGRAPHS[:2], after=f"<aside><p>{OFFERS['price']}</p></aside>"),
    "offer over a button": html([PARAGRAPHS[0], "Winter sale: half off until Sunday."], after="<button>Go</button>"),
    "offer in the same paragraph": html([f"{PARAGRAPHS[0]} Its backers… {OFFERS['members']}"]),
    "marked paywall": html(PARAGRAPHS[:2], after="<div class='paywall'></div>"),
    "marked not free": html(PARAGRAPHS[:2], head=NOT_FREE),
    "long teaser": html([*PARAGRAPHS[:5], "A second measure, on harbor…"], head=NOT_FREE),
    "stated length": html(head='<script type="application/ld+json">{"wordCount": 1200}</script>'),
    "cut off, then a line": html([f"{PARAGRAPHS[0][:-1]}…", "The rest needs a Gull Pass."]),
    "cut off": html(["The Assembly approved the ferry subsidy on Tuesday after..."]),
    "only scripts": f"<html><head><title>{TITLE}</title></head><body><div id=app></div><script>go()</script></html>",
    "front page": front_page(*_OTHERS),
    "front page with its teaser": front_page((TITLE, SUMMARY), *_OTHERS),
    "another article": html(
        [f"{lede} It was the talk of the town, and the Assembly sent its thanks." for _, lede in _OTHERS],
        title="A week in Tidewick",
    ),
}
