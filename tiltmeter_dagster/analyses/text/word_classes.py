"""Words that the rules know by their grammar alone. None says anything about a side."""


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


PREPOSITIONS = words(
    "about across after against among around at before behind between by during for from in inside into near of off on "
    "over since through to toward under until with within without"
)
DETERMINERS = words(
    "a an the another one two three four five six several some many multiple both other its his her their"
)
PRONOUNS = words("he she they it i we you who that which this these those what there him them me us")
AUXILIARIES = words(
    "am are be been being can could did do does had has have is may might must should was were will would"
)
CONJUNCTIONS = words(
    "although and as because but how however if meanwhile nor now once or so still than then though unless when where "
    "whether while why yet"
)
FUNCTION_WORDS = PREPOSITIONS | DETERMINERS | PRONOUNS | AUXILIARIES | CONJUNCTIONS | words("not no also even like")
DAYS_AND_MONTHS = words(
    "monday tuesday wednesday thursday friday saturday sunday today yesterday "
    "january february march april may june july august september october november december"
)
TITLES = words(
    "mr mrs ms dr prof sen sens senator rep reps representative congressman congresswoman gov governor gen lt col sgt "
    "capt rev president speaker leader whip chair chairman chairwoman secretary director mayor judge justice minister "
    "ambassador chief commissioner sheriff attorney general counsel democrat republican"
)
