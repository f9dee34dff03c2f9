"""Which side an outlet is counted on when a story's coverage is laid out. It changes no score."""

from typing import Literal

from tiltmeter_dagster.pipeline.ratings import OutletRating, Ratings

Side = Literal["left", "centre", "right"]


def side_of(rating: OutletRating, centre_within: float) -> Side:
    """An outlet takes a side only when it is outside the centre and its whole interval is on that side."""
    if rating.score is None or rating.ci_low is None or rating.ci_high is None or abs(rating.score) <= centre_within:
        return "centre"
    # As it is printed, so that no outlet is given a side beside an interval that ends at 0.00.
    low, high = round(min(rating.ci_low, rating.score), 2), round(max(rating.ci_high, rating.score), 2)
    return "left" if high < 0 else "right" if low > 0 else "centre"


def sides_of(ratings: Ratings, centre_within: float) -> dict[str, Side]:
    return {rating.outlet: side_of(rating, centre_within) for rating in ratings.outlets if rating.score is not None}
