"""Until when a new year's listing of the Record, and a new Congress's roster, may be missing without fault."""

from datetime import date


def listing_due(year: int) -> date:
    """govinfo lists a year once it has a Record, and Congress meets in its first days."""
    return date(year, 1, 31)


def roster_due(congress: int) -> date:
    """Voteview's file follows some weeks after 3 January, since it waits for the first votes."""
    return date(1787 + 2 * congress, 3, 31)
