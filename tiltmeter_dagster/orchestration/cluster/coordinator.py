"""A backfill whose windows are embedded and scored by workers, and judged and written up in the home."""

from collections.abc import Generator, Mapping, Sequence
from functools import partial
from pathlib import Path

from tiltmeter_dagster.core import progress
from tiltmeter_dagster.core.errors import NotMeasurable
from tiltmeter_dagster.core.home import Home
from tiltmeter_dagster.core.terminal import err, say
from tiltmeter_dagster.core.window import Window
from tiltmeter_dagster.orchestration.backfill import Outcome, in_processes, score_window, stretches_of_days
from tiltmeter_dagster.orchestration.cluster.addresses import Addresses
from tiltmeter_dagster.orchestration.cluster.dispatch import ORDER_TAG, Dispatcher, Task
from tiltmeter_dagster.orchestration.cluster.instance import cluster_instance
from tiltmeter_dagster.orchestration.cluster.orders import Receipt
from tiltmeter_dagster.orchestration.cluster.sending import Sender, take_results, take_vectors
from tiltmeter_dagster.orchestration.cluster.store import Store
from tiltmeter_dagster.orchestration.dead_runs import BACKFILL_TAG
from tiltmeter_dagster.orchestration.runs import Runner


def score_on_cluster(
    runs: Runner, windows: list[Window], addresses: Addresses, processes: int | None
) -> Generator[Outcome, None, None]:
    home, store = runs.home, Store(addresses.store)
    with cluster_instance(home.dagster / "cluster", addresses) as instance:
        dispatcher = Dispatcher(instance, {BACKFILL_TAG: str(runs.backfill)}, partial(take_vectors, home, store))
        sender, orders = Sender(home, store), {}
        with progress.bar("Sending windows", len(windows)) as advance:
            for window in windows:
                try:
                    orders[window] = sender.order_to_score(window)
                except NotMeasurable as error:
                    yield Outcome(window, str(error))
                advance(1)
        receipts = _have_scored(dispatcher, sender, orders)
    work = partial(_write_draft, home.root, runs.verbose, runs.backfill, addresses.store)
    done = [(window, receipts[order]) for window, order in orders.items()]
    yield from in_processes(work, done, processes)


def _have_scored(dispatcher: Dispatcher, sender: Sender, orders: Mapping[Window, str]) -> dict[str, Receipt]:
    earlier = _earlier_receipts(dispatcher, list(orders.values()))
    waiting = [window for window, order in orders.items() if order not in earlier]
    # Cut from all the windows, so that the stretches are the same ones after an interruption.
    stretches = [days for days in stretches_of_days(list(orders)) if any(_overlap(days, each) for each in waiting)]
    to_embed = {sender.order_to_embed(days): days for days in stretches}
    embedded = _earlier_receipts(dispatcher, list(to_embed))
    tasks = {order: Task(f"embed {days.snapshot_id}") for order, days in to_embed.items() if order not in embedded}
    embedded |= _carried_out(dispatcher, tasks)
    tasks = {
        orders[window]: Task(
            f"score {window.snapshot_id}",
            [embedded[order].vectors for order, days in to_embed.items() if _overlap(days, window)],
        )
        for window in waiting
    }
    return earlier | _carried_out(dispatcher, tasks)


def _earlier_receipts(dispatcher: Dispatcher, orders: Sequence[str]) -> dict[str, Receipt]:
    return {order: receipt for order in orders if (receipt := dispatcher.earlier_receipt(order))}


def _carried_out(dispatcher: Dispatcher, tasks: Mapping[str, Task]) -> dict[str, Receipt]:
    receipts = {}
    with progress.bar("Waiting for workers", len(tasks)) as advance:
        for receipt in dispatcher.receipts(tasks):
            receipts[receipt.order] = receipt
            say(f"Done by a worker ({len(receipts)}/{len(tasks)}): {tasks[receipt.order].description}", err)
            advance(1)
    return receipts


def _overlap(first: Window, second: Window) -> bool:
    return first.start <= second.end and second.start <= first.end


def _write_draft(root: Path, verbose: bool, name: str | None, store: str, done: tuple[Window, Receipt]) -> Outcome:
    window, receipt = done
    if receipt.not_measurable:
        return Outcome(window, receipt.not_measurable)
    try:
        is_taken = take_results(Home(root), Store(store), window, receipt)
    except NotMeasurable as error:
        return Outcome(window, str(error))
    if not is_taken:
        say(f"{window.snapshot_id} has changed since it was sent, so it is scored here.", err)
    return score_window(root, verbose, name, window, {ORDER_TAG: receipt.order} if is_taken else None)
