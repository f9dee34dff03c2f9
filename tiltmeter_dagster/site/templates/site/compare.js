// Keeps the choice of two outlets in the address, and says whether they can be told apart. CSS draws the charts.
const MOST_EVENTS = 5;
const DAY = 24 * 60 * 60 * 1000;
const choices = ["a", "b"].map((id) => document.getElementById(id));

// Strings become text, never markup.
function wrapped(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const nameOf = (option) => wrapped("bdi", option.text);
const partOf = (section, option) => section.querySelector(`.one.${option.className}`);

// From the bars that are shown: the standing scores where both have one, or else the newest.
function verdict(pair) {
  const section = document.getElementById(pair.some((option) => "unsteady" in option.dataset) ? "newest" : "standing");
  const { period } = section.dataset;
  const rows = pair.map((option) => partOf(section, option));
  const [one, other] = pair.map(nameOf);
  const lacking = rows.findIndex((row) => !row.dataset.low);
  if (lacking >= 0) {
    const why = rows[lacking].matches(".gone") ? " is no longer among the outlets that we read." : ` was not measured from ${period}.`;
    return [wrapped("strong", "We cannot compare their latest scores: "), nameOf(pair[lacking]), why];
  }
  const [first, second] = rows.map(({ dataset }) => ({ low: Number(dataset.low), high: Number(dataset.high) }));
  const side = first.high < second.low ? "left" : first.low > second.high ? "right" : "";
  const partly = rows.some((row) => row.querySelector(".partly"));
  const when = partly ? `On the articles that we have, which cover only part of ${period}, ` : `From ${period}, `;
  return side
    ? [when, one, " scored ", wrapped("strong", `to the ${side} of`), " ", other, ". They can be told apart: their likely ranges do not overlap."]
    : [when, one, " and ", other, " ", wrapped("strong", "cannot be told apart"), ": their likely ranges overlap."];
}

function sentence(chosen, unknown) {
  if (unknown) return ["This link names an outlet that we do not have. Choose one from the list."];
  if (chosen.length === 0) return ["Choose two outlets."];
  if (chosen.length === 1) return ["Choose an outlet to compare with ", nameOf(chosen[0]), "."];
  if (chosen[0].value === chosen[1].value) return ["That is ", nameOf(chosen[0]), " twice. Choose another outlet."];
  return verdict(chosen);
}

// Headlines further apart than a day tell different parts of the news.
function ranTogether(event, pair) {
  const [one, other] = pair.map((option) => Date.parse(partOf(event, option)?.dataset.day));
  return Math.abs(one - other) <= DAY;
}

function showSameNews(section, chosen) {
  const events = [...section.querySelectorAll("li")];
  const isPair = new Set(chosen.map(({ value }) => value)).size === 2;
  const shown = events.filter((event) => isPair && ranTogether(event, chosen)).slice(0, MOST_EVENTS);
  for (const event of events) event.hidden = !shown.includes(event);
  section.hidden = !shown.length;
}

function show(unknown) {
  const chosen = choices.map((choice) => choice.selectedOptions[0]).filter(({ value }) => value);
  document.getElementById("verdict").replaceChildren(...sentence(chosen, unknown));
  for (const section of document.querySelectorAll("#same-news")) showSameNews(section, chosen);
}

function followAddress() {
  const asked = new URLSearchParams(location.search);
  if (!choices.some(({ id }) => asked.has(id))) return show(false);
  for (const choice of choices) {
    choice.selectedIndex = Math.max(0, [...choice.options].findIndex(({ value }) => value === asked.get(choice.id)));
  }
  show(choices.some(({ id, value }) => asked.get(id) && !value));
}

for (const choice of choices) {
  choice.addEventListener("change", () => {
    history.replaceState(null, "", `?${new URLSearchParams(choices.map(({ id, value }) => [id, value]))}`);
    show(false);
  });
}
followAddress();
