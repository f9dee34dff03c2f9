"""What every published page and file says about its scores (D2, D5)."""

NOTICE = "Lean is not reliability: a score says nothing about whether an outlet's reporting is accurate."
FRAME = "Lean relative to contemporary US congressional party discourse."
SCALE = (
    "From -1 (left) to +1 (right). The average Democrat in Congress is at -0.5 and the average Republican at +0.5. "
    "Zero is midway between them, which is not neutrality. The ends are limits: one party's phrases and no others."
)
