"""People under the names that readers know. The measures keep the roster's, with every middle name."""

import re
from collections import Counter
from dataclasses import replace

from tiltmeter_dagster.analyses.annotation.people.persons import PRESIDENTS_EVER
from tiltmeter_dagster.analyses.measures.findings import Finding, MeasureResult

_PRESIDENTS = {each.name: re.sub(r" \w+ ", " ", each.name) for each in PRESIDENTS_EVER}
# A subject may be two things with a colon between them, and a name may have its party after it.
_PART = re.compile(r"(?:^|(?<=: ))[^:]+?(?=: | \([\w-]+\)$|$)")


def with_usual_names(measured: MeasureResult) -> MeasureResult:
    findings = [each for table in measured.tables for each in table.findings]
    usual = _PRESIDENTS | {
        each.subject: str(each.details["written_as"])
        for each in findings
        if "written_as" in each.details and each.outlet is None
    }
    bearers = Counter(usual.get(name, name) for name in {*usual, *(each.subject for each in findings)})
    usual = {formal: name for formal, name in usual.items() if bearers[name] == 1}

    def renamed(each: Finding) -> Finding:
        return replace(each, subject=_PART.sub(lambda part: usual.get(part[0], part[0]), each.subject))

    tables = [replace(table, findings=list(map(renamed, table.findings))) for table in measured.tables]
    return replace(measured, tables=tables)
