"""A machine that runs `tiltmeter up`, and the ways in which it and its runs are stopped."""

import os
import signal
import subprocess
from contextlib import ExitStack, suppress

import dagster as dg
from common import command
from loopback import free_port, wait_until

from tiltmeter_dagster.orchestration.dead_runs import process_of
from tiltmeter_dagster.orchestration.runs import open_instance

_UNFINISHED = [dg.DagsterRunStatus[name] for name in ("NOT_STARTED", "QUEUED", "STARTING", "STARTED", "CANCELING")]


class Machine(ExitStack):
    """All that `up` starts is in one process group, which a power cut kills at once."""

    def __init__(self, home):
        super().__init__()
        self.home, self.instance, self.killed = home, self.enter_context(open_instance(home)), []

    def boot(self):
        port = free_port()
        self.up = self.enter_context(self._start("up", "--port", port))
        self.callback(self._kill_group, self.up.pid)
        self.url = f"http://127.0.0.1:{port}"
        assert self.url in self.up.stdout.readline()

    def shut_down(self):
        self.up.terminate()
        assert self.up.wait(120) == 0

    def cut_the_power(self):
        self._kill_group(self.up.pid)
        self.up.wait()

    def processes(self):
        listed = subprocess.run(["ps", "-A", "-o", "pgid=,stat=,args="], capture_output=True, text=True, check=True)
        rows = (line.split(maxsplit=2) for line in listed.stdout.splitlines())
        return [args for group, state, args in rows if int(group) == self.up.pid and not state.startswith("Z")]

    def runs(self, job=None, statuses=None):
        return self.instance.get_runs(dg.RunsFilter(job_name=job, statuses=statuses))

    def unfinished(self, job=None):
        return self.runs(job, _UNFINISHED)

    def wait_until_idle(self):
        """Only a queue that stands still is a fault. How long a full one takes depends on what else is running."""

        def waiting():
            return {run.run_id for run in self.unfinished()} - set(self.killed)

        while before := waiting():
            wait_until(lambda: before - waiting())

    def at_work(self, job, step=None):
        """Waits for a run of the job that was not killed yet, and has begun this step."""

        def has_begun(run):
            started = self.instance.all_logs(run.run_id, of_type=dg.DagsterEventType.STEP_START)
            return run.run_id not in self.killed and any(step in (None, event.step_key) for event in started)

        return wait_until(
            lambda: next(filter(has_begun, self.runs(job, [dg.DagsterRunStatus.STARTED])), None), pause=0.1
        )

    def kill(self, run):
        self.killed.append(run.run_id)
        os.kill(process_of(self.instance, run), signal.SIGKILL)

    def kill_command(self, job, *arguments):
        """Gives a command in another terminal, and kills it once its run of the job is at work."""
        others = [run.run_id for run in self.runs(job)]
        with self._start(*arguments) as process:
            search = dg.RunsFilter(
                job_name=job, statuses=[dg.DagsterRunStatus.STARTED], tags={"tiltmeter/command_line": "true"}
            )
            (run,) = wait_until(
                lambda: [each for each in self.instance.get_runs(search) if each.run_id not in others], pause=0.1
            )
            self._kill_group(process.pid)
        self.killed.append(run.run_id)
        return run

    def status(self, run):
        return self.instance.get_run_by_id(run.run_id).status.value

    def _start(self, *arguments):
        words = command(self.home.root, *arguments)
        return subprocess.Popen(words, stdout=subprocess.PIPE, text=True, cwd=self.home.root, start_new_session=True)

    @staticmethod
    def _kill_group(group):
        with suppress(ProcessLookupError):
            os.killpg(group, signal.SIGKILL)
