"""The site, which spans releases, and what keeps it up to date."""

import dagster as dg

from tiltmeter_dagster.assets import runs
from tiltmeter_dagster.assets.results import VERSIONED, described, table
from tiltmeter_dagster.core.hashing import content_hash
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.site import building


@dg.asset(**VERSIONED, group_name="release", deps=["published_release"])
def reader_site(home: dg.ResourceParam[Home]) -> dg.MaterializeResult[None]:
    """The static site, in the home's site/ folder. It is made from the releases and the log of attempts alone."""
    built = building.build_site(home)
    files = table({"file": name, "sha256": digest} for name, digest in built.files.items())
    metadata = {"open in the home": "site/index.html", "releases": len(built.releases), "files": files}
    return described(content_hash([built.files, built.releases]), metadata)


build_site = dg.define_asset_job(
    "build_site", dg.AssetSelection.assets(reader_site), description="Bring the site up to date with the releases."
)


@dg.sensor(job=build_site, minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def refresh_site(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.RunRequest | dg.SkipReason:
    """Builds the site after a window was withheld, or the settings or the software changed."""
    inputs = building.site_inputs(home)
    if building.last_build(home).inputs == inputs:
        return dg.SkipReason("The site is up to date.")
    tags = {"tiltmeter/site_inputs": inputs}
    if runs.tried_lately(context.instance, build_site.name, tags):
        return dg.SkipReason("A build is under way, or failed in the last twelve hours.")
    return dg.RunRequest(tags=tags)
