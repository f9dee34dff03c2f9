"""The IO manager: passes a window's results between assets as hashed JSON, never as pickles."""

from collections import defaultdict

import dagster as dg

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.pipeline.artifacts import Artifacts, Header
from tiltmeter_dagster.resources.other_windows import SNAPSHOT

INPUT_HASHES = "input hashes"


class _ArtifactIO(dg.IOManager):
    def __init__(self, artifacts: Artifacts) -> None:
        self._artifacts = artifacts
        self._inputs_of: dict[str, list[Header]] = defaultdict(list)

    def load_input(self, context: dg.InputContext) -> object:
        value, header = self._artifacts.load(context.asset_key.path[-1], context.dagster_type.typing_type)
        self._inputs_of[context.op_def.name].append(header)
        return value

    def handle_output(self, context: dg.OutputContext, obj: object) -> None:
        inputs = self._inputs_of[context.op_def.name]
        saved = self._artifacts.save(context.asset_key.path[-1], obj, inputs, context.run_id)
        from_the_corpus = (context.output_metadata or {}).get(INPUT_HASHES, dg.MetadataValue.json({})).value
        hashes = {header.name: header.sha256 for header in inputs} | from_the_corpus
        snapshot = self._artifacts.window.snapshot_id
        context.add_output_metadata({SNAPSHOT: snapshot, INPUT_HASHES: hashes, "made with": saved.made_with})


class ArtifactIOManager(dg.ConfigurableIOManagerFactory[dg.IOManager]):
    """Keeps results in the home under their snapshot id, and refuses to load one that is out of date."""

    home: dg.ResourceDependency[Home]
    window: dg.ResourceDependency[Window]

    def create_io_manager(self, context: dg.InitResourceContext) -> dg.IOManager:
        return _ArtifactIO(Artifacts(self.home, self.window))
