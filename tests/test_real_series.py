"""The series measures on half a year of real feeds."""

import pytest
import shifted_series
from common import ARCHIVE

from tiltmeter_dagster.analyses.measures.catalogue import bursts
from tiltmeter_dagster.analyses.measures.series import series_data

pytestmark = [
    pytest.mark.real_data,
    pytest.mark.skipif(not ARCHIVE.exists(), reason=f"There is no archive at {ARCHIVE}: set TILTMETER_TEST_DATA"),
]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return series_data(shifted_series.import_archive(tmp_path_factory.mktemp("archive")), shifted_series.WINDOW)


def test_the_bank_failures_of_march_are_a_burst(data):
    found = [burst.details for burst in bursts.of_series(data)[0].findings]
    assert any("Bank" in each["topic"] and each["first_day"] <= "2023-03-13" <= each["last_day"] for each in found)


def test_shifted_series_yield_next_to_nothing(data):
    for row in shifted_series.trial(data, seed=0):
        assert row["tested"] > 100
        assert row["found"] <= row["tested"] / 100
        assert row["found beyond reach"] <= 1
