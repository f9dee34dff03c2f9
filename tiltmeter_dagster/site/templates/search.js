// Filters the list of events. Without it the whole list is there to read.
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const stories = [...document.querySelectorAll("[data-words]")].map((item) => ({
  item,
  text: plain(`${item.querySelector("a").textContent} ${item.dataset.words}`),
}));
const box = document.getElementById("words");

function filter() {
  const words = plain(box.value).match(/[\p{L}\p{N}]+|\p{Extended_Pictographic}/gu) ?? [];
  for (const { item, text } of stories) item.hidden = !words.every((word) => text.includes(word));
  for (const section of document.querySelectorAll("main section")) {
    section.hidden = !section.querySelector("li:not([hidden])");
  }
  const shown = stories.filter(({ item }) => !item.hidden).length;
  document.getElementById("found").textContent = words.length ? `${shown} of ${stories.length} events` : "";
}

box.addEventListener("input", filter);
window.addEventListener("pageshow", filter); // going back restores the words
document.getElementById("search").hidden = false;
