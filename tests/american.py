"""Fictional outlets that use the real parties' phrases, for what runs on the ready scale."""

import random
from datetime import date, timedelta

LEFT = ["gun violence", "climate change", "reproductive freedom", "working people", "voting rights", "clean energy"]
RIGHT = ["illegal aliens", "open borders", "energy dominance", "second amendment", "biological men", "tax relief"]
PLAIN = ["federal government", "supreme court", "small business", "public safety", "state law", "local officials"]
LEANS = {"Fictional Dock Post": -0.8, "Fictional Isles Wire": 0.0, "Fictional Gull": 0.8}
AUTHORS = ["By ODILE QUILL and Bram Fenn, Staff Writers", "Odile Quill (oq@fictional.example)", "Fenn, Bram"]


def rows(outlet, lean, count=60, first=date(2026, 3, 2), days=28):
    dice = random.Random(f"{outlet} {first}")

    def clause():
        side = RIGHT if dice.random() < (1 + lean) / 2 else LEFT
        filler = ["".join(dice.choices("bcdfghklmnprst", k=7)) for _ in range(3)]
        return f"{filler[0]} {dice.choice(side)} {filler[1]} {dice.choice(PLAIN)} {filler[2]}"

    return [
        {
            "outlet": outlet,
            "url": f"https://{outlet.split()[-1].lower()}.example/{first}/{number}",
            "title": clause(),
            "body": ". ".join(clause() for _ in range(dice.randrange(2, 14))),
            "author": AUTHORS[number % 3],
            "date": str(first + timedelta(days=number % days)),
            "desk": ["news", "opinion"][number % 2],
        }
        for number in range(count)
    ]


def panel(count=60):
    return [row for outlet, lean in LEANS.items() for row in rows(outlet, lean, count)]
