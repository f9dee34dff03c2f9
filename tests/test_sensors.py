"""What the sensors ask for, evaluated as the UI's preview does."""

import dagster as dg
from fiction import NOW, PASSING, WITHHELD, article_rows, rating_rows, store
from graph import definitions, materialise
from releasing import attempts, files_in, released

from tiltmeter_dagster.orchestration.runs import open_instance, runner
from tiltmeter_dagster.release.drafts import withhold_draft
from tiltmeter_dagster.site.building import build_site, site_inputs


def preview(home, sensor="publish_passed_windows"):
    defs = definitions(home)
    repository, resources = defs.get_repository_def(), {key: defs.resources[key] for key in ("home", "clock")}
    with (
        open_instance(home) as instance,
        dg.build_sensor_context(instance, repository_def=repository, resources=resources) as context,
    ):
        tick = repository.get_sensor_def(sensor).evaluate_tick(context)
    return [(request.job_name, request.partition_key) for request in tick.run_requests] or tick.skip_message


def add_run(home, status, **tags):
    with open_instance(home) as instance:
        job, tags = definitions(home).resolve_job_def("publish_window"), {"partition": str(PASSING.end)} | tags
        tags = {f"dagster/{name}": value for name, value in tags.items()}
        return instance.create_run_for_job(job, status=dg.DagsterRunStatus[status], tags=tags)


def test_a_preview_writes_nothing(scored):
    (scored.draft(PASSING) / "ratings.json").unlink()  # so that the failed window is the next
    assert preview(scored) == [("withhold_window", str(WITHHELD.end))]
    assert preview(scored, "refresh_site") != "The site is up to date."
    assert (files_in(scored.releases), scored.site.exists()) == ({}, False)


def test_a_withheld_window_is_held_back_with_its_figures_and_logged_once(published):
    before = attempts(published)
    rho = next(each for each in before if each["outcome"] == "withheld")["reasons"][0]
    assert f"Held back: {WITHHELD.snapshot_id}." in (reason := preview(published))
    assert ("ρ = " in rho, rho in reason) == (True, True)
    with runner(published) as runs:
        runs.run_sensor()
    assert attempts(published) == before


def test_a_release_that_was_cut_short_is_asked_for_again_and_one_that_failed_waits(scored):
    run = add_run(scored, "STARTED")
    assert "Waiting for the run" in preview(scored)
    with open_instance(scored) as instance:
        instance.report_run_canceled(run)
    add_run(scored, "FAILURE", failure_reason="UNEXPECTED_TERMINATION")
    assert preview(scored) == [("publish_window", str(PASSING.end))]
    add_run(scored, "FAILURE", failure_reason="STEP_FAILURE")
    assert preview(scored) == [("withhold_window", str(WITHHELD.end))], "the next window does not wait behind it"
    with open_instance(scored) as instance:
        materialise(scored, PASSING, ["evidence_pages"], instance=instance)
    assert preview(scored) == [("publish_window", str(PASSING.end))]


def test_a_release_waits_for_an_annotation_that_is_under_way_but_not_for_one_that_failed(scored):
    with open_instance(scored) as instance:
        job = definitions(scored).resolve_job_def("annotate_days")
        run = instance.create_run_for_job(job, status=dg.DagsterRunStatus.STARTED)
        assert preview(scored) == [("withhold_window", str(WITHHELD.end))]
        instance.report_run_failed(run)
    assert preview(scored) == [("publish_window", str(PASSING.end))]


def test_a_draft_that_late_articles_overtook_is_scored_again_and_released(scored):
    home = store(scored, "articles", [article_rows()[0] | {"url": "https://late.example/1"}])
    assert preview(home) == [("score_window", str(PASSING.end))]
    with runner(home) as runs:
        runs.run_sensor()
    assert (released(home), [each["outcome"] for each in attempts(home)]) == (
        [PASSING.snapshot_id],
        ["passed", "withheld"],
    )


def test_a_pass_that_new_reference_values_undo_is_withheld_once(scored):
    with runner(store(scored, "ratings", rating_rows(sign=-1))) as runs:
        runs.run_sensor()
    assert (released(scored), [each["outcome"] for each in attempts(scored)]) == ([], ["withheld"] * 2)


def test_the_site_is_asked_for_after_each_change_and_again_if_its_build_was_cut_short(scored):
    asked = [(None, None)]
    assert preview(scored, "refresh_site") == asked
    with open_instance(scored) as instance:
        job, tags = definitions(scored).resolve_job_def("build_site"), {"tiltmeter/site_inputs": site_inputs(scored)}
        run = instance.create_run_for_job(job, status=dg.DagsterRunStatus.STARTED, tags=tags)
        assert "under way" in preview(scored, "refresh_site")
        instance.report_run_canceled(run)
    assert preview(scored, "refresh_site") == asked
    build_site(scored)
    assert preview(scored, "refresh_site") == "The site is up to date."
    withhold_draft(scored, WITHHELD, NOW)
    assert preview(scored, "refresh_site") == asked
