"""What every published page and file says about its scores (D2, D5)."""

from tiltmeter_dagster.core.configuration.method import Anchor

NOTICE = "Lean is not reliability: a score says nothing about whether an outlet's reporting is accurate."
FRAME = "Lean relative to contemporary US congressional party discourse."
CONGRESS = "congress"  # the corpus of every speech that names no other
STATEMENTS = "statements of congress"  # members' press releases and posts. No corpus of a user's has a space


def frame_of(anchor: Anchor) -> str:
    return FRAME if anchor.corpus == CONGRESS else f"Lean relative to the speeches of {anchor.title}."


def scale_of(anchor: Anchor) -> str:
    return (
        f"From -1 (left) to +1 (right). The average {anchor.left.member} in {anchor.title} is at -0.5 and the average "
        f"{anchor.right.member} at +0.5. Zero is midway between them, which is not neutrality. "
        "The ends are limits: one party's phrases and no others."
    )
