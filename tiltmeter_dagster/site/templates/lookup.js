// Narrows the front page's chart to the outlets of a name. Without it they are all there to read.
{
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wordsOf = (text) => (plain(text).match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => word !== "the");
  const outlets = [...document.querySelectorAll("#outlets [data-outlet]")].map((row) => {
    const link = row.querySelector("a");
    const words = wordsOf(link.textContent);
    const initials = words.map((word) => word[0]).join("");
    return { row, link, names: [...words, words.join(""), initials, ...wordsOf(row.dataset.outlet)] };
  });
  const box = document.getElementById("outlet");

  function narrow() {
    const words = wordsOf(box.value);
    for (const { row, names } of outlets) row.hidden = !words.every((word) => names.some((name) => name.startsWith(word)));
    for (const group of document.querySelectorAll("#outlets :is(table, tbody, .unmeasured)")) {
      group.hidden = !group.querySelector("[data-outlet]:not([hidden])");
    }
    const found = outlets.filter(({ row }) => !row.hidden);
    const said = found.length ? `${found.length} of ${outlets.length} outlets` : `None of the ${outlets.length} outlets that we read has that name.`;
    document.getElementById("looked-up").textContent = words.length ? said : "";
    return found;
  }

  box.addEventListener("input", narrow);
  window.addEventListener("pageshow", narrow); // going back restores the words
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    const found = narrow();
    if (found.length === 1) found[0].link.click();
  });
}
