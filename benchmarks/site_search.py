"""How long a search takes in Chromium, from the query to its painted results, on a real window of 10,000 articles.

The reference is the same page, opened without a query. A link to a search is held to what it adds to that.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import Browser, sync_playwright
from site_build import real_release

MOST_MILLISECONDS, FEWEST_ARTICLES, ROUNDS = 200, 10_000, 5
# The commonest words are the slowest: every headline that has them all is read for their order.
QUERIES = ("Biden", "ICE", "White House", "supreme court case", "the", "to the", "US", "no such zyxw")
# Notes when the results, or without a query the list, have been painted.
STOPWATCH = """
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
window.answered = (query) => new Promise((done) => {
  const check = () => {
    if (!document.getElementById("found")?.textContent.includes(`“${query}”`)) return;
    watcher.disconnect();
    done(painted());
  };
  const watcher = new MutationObserver(check);
  watcher.observe(document, { childList: true, subtree: true });
});
const query = new URLSearchParams(location.search).get("q");
const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
window.opened = query ? answered(query) : parsed.then(painted);
"""
SUBMIT = """async (query) => {
  const began = performance.now(), answer = answered(query);
  document.getElementById("words").value = query;
  document.getElementById("search").requestSubmit();
  return await answer - began;
}"""


def milliseconds(browser: Browser, address: str, query: str) -> list[float]:
    """Without a query; the first search, which loads the index; a later one; and a link to the search."""
    with browser.new_context() as context:
        context.add_init_script(STOPWATCH)
        page = context.new_page()
        page.goto(address)
        times = [page.evaluate("opened"), page.evaluate(SUBMIT, query)]
        page.evaluate(SUBMIT, "between")
        times.append(page.evaluate(SUBMIT, query))
        page.goto(f"{address}?{urlencode({'q': query})}")
        return [*times, page.evaluate("opened")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, help="a release or draft to search, which saves scoring")
    parser.add_argument("--vectors", type=Path, help="a vectors.sqlite to borrow, which saves embedding")
    options = parser.parse_args()
    if options.folder and not (options.folder / "search-index.js").is_file():
        parser.error(f"{options.folder} has no search-index.js")
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH.")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = (options.folder or real_release(Path(scratch), options.vectors)).resolve()
        articles = len(json.loads((folder / "events.json").read_bytes())["articles"])
        print(f"{articles:,} articles, in an index of {(folder / 'search-index.js').stat().st_size / 1e6:.1f} MB.")
        print(f"{f'Median of {ROUNDS}, in ms':20}  reference  first search  later search  from a link")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        rows = []
        for query in QUERIES:
            rounds = [milliseconds(browser, (folder / "stories.html").as_uri(), query) for _ in range(ROUNDS)]
            rows.append([median(times) for times in zip(*rounds, strict=True)])
            print("{:20}  {:9.0f}  {:12.0f}  {:12.0f}  {:11.0f}".format(query, *rows[-1]))
    reference = median(row[0] for row in rows)
    slowest = max(max(first, later, linked - reference) for _, first, later, linked in rows)
    print(f"The slowest: {slowest:.0f} ms of {MOST_MILLISECONDS}, or {slowest / reference:.1f} times the reference.")
    if articles < FEWEST_ARTICLES:
        sys.exit(f"The limit is for {FEWEST_ARTICLES:,} articles or more.")
    sys.exit(slowest > MOST_MILLISECONDS)


if __name__ == "__main__":
    main()
