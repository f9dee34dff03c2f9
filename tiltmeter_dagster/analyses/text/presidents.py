"""The presidents since 1933. Earlier ones' names mostly stand for places."""

from typing import NamedTuple


class President(NamedTuple):
    name: str  # as Voteview spells a member's
    party: str
    terms: tuple[tuple[str, str], ...]  # first and last day


PRESIDENTS = (
    President("ROOSEVELT, Franklin Delano", "D", (("1933-03-04", "1945-04-12"),)),
    President("TRUMAN, Harry S.", "D", (("1945-04-12", "1953-01-20"),)),
    President("EISENHOWER, Dwight David", "R", (("1953-01-20", "1961-01-20"),)),
    President("KENNEDY, John Fitzgerald", "D", (("1961-01-20", "1963-11-22"),)),
    President("JOHNSON, Lyndon Baines", "D", (("1963-11-22", "1969-01-20"),)),
    President("NIXON, Richard Milhous", "R", (("1969-01-20", "1974-08-09"),)),
    President("FORD, Gerald Rudolph", "R", (("1974-08-09", "1977-01-20"),)),
    President("CARTER, James Earl (Jimmy)", "D", (("1977-01-20", "1981-01-20"),)),
    President("REAGAN, Ronald Wilson", "R", (("1981-01-20", "1989-01-20"),)),
    President("BUSH, George H. W.", "R", (("1989-01-20", "1993-01-20"),)),
    President("CLINTON, William Jefferson (Bill)", "D", (("1993-01-20", "2001-01-20"),)),
    President("BUSH, George W.", "R", (("2001-01-20", "2009-01-20"),)),
    President("OBAMA, Barack Hussein", "D", (("2009-01-20", "2017-01-20"),)),
    President("TRUMP, Donald John", "R", (("2017-01-20", "2021-01-20"), ("2025-01-20", "2029-01-20"))),
    President("BIDEN, Joseph Robinette (Joe) Jr.", "D", (("2021-01-20", "2025-01-20"),)),
)
