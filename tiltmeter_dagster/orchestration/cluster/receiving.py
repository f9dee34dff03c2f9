"""The coordinator's other half: bringing a worker's results into the home."""

from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.cluster import carrying
from tiltmeter_dagster.orchestration.cluster.orders import WORKER_ASSETS, Order, Receipt, Result, Vectors
from tiltmeter_dagster.orchestration.cluster.store import Store, Unusable
from tiltmeter_dagster.pipeline.artifacts import Artifacts


def take_vectors(home: Home, store: Store, order: str, key: str) -> Receipt:
    """Checks a receipt and all that it names, and keeps its vectors."""
    receipt = store.get(Receipt, key)
    is_scored = store.get(Order, order).reference and not receipt.not_measurable
    if receipt.order != order or set(receipt.results) != set(WORKER_ASSETS if is_scored else ()):
        raise Unusable(f"The receipt {key} in {store.url} does not answer the order {order}.")
    for result in receipt.results.values():
        store.get(Result, result)
    carrying.add_vectors(home, store.get(Vectors, receipt.vectors))
    return receipt


def take_results(home: Home, store: Store, window: Window, receipt: Receipt) -> bool:
    """Takes nothing, and says so, if the window's articles or speeches have changed since they were sent."""
    order, artifacts = store.get(Order, receipt.order), Artifacts(home, window)
    sent = {"snapshot_manifest": order.manifest, "reference_corpus": order.reference}
    if any(artifacts.load(asset, object)[1].sha256 != digest for asset, digest in sent.items()):
        return False
    for asset in WORKER_ASSETS:
        carrying.write_result(home, window, asset, store.get(Result, receipt.results[asset]))
    return True
