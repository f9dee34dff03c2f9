// Answers the query in the address from search-index.js, which search.py makes. Without this the list is there to read.
const AT_A_TIME = 20;
const MOST_PAGES = 6;
const MOST_CHARACTERS = 200;
// What a headline's BM25 weight is multiplied by.
const ALL_ADJACENT = 3;
const OTHER_NUMBER = 0.4; // "reports" for "report"
const TYPICAL = 1.25; // the headline that its event goes by

const [form, box, found, results, pages, hits, more, list] = "search words found results pages hits more events"
  .split(" ")
  .map((id) => document.getElementById(id));
let index, articles, loading, WORD, SILENT;

function loadIndex() {
  return (loading ??= new Promise((resolve, reject) => {
    document.head.append(element("script", { src: "search-index.js", onload: resolve, onerror: reject }));
  }).then(
    () => {
      index = window.searchIndex;
      articles = index.articles.split("\n").slice(1);
      [WORD, SILENT] = [`(${index.word})`, index.silent].map((pattern) => new RegExp(pattern, "gu"));
    },
    () => (loading = undefined), // the next search tries again
  ));
}

// Kept, since a common word has thousands of headlines read.
const folds = new Map();
function folded(word) {
  if (!folds.has(word)) folds.set(word, word.normalize("NFKD").toLowerCase().replace(SILENT, ""));
  return folds.get(word);
}

const wordsOf = (text) => text.match(WORD) ?? [];
const inCapitals = (word) => /^(\p{Lu}\.?){2,}(['’]?s)?$/u.test(word);

// A word, with what would be its plural or its singular. Those that are no words match nothing.
function formsOf(word) {
  const plurals = (one) =>
    one.length < 3 || one === "new"
      ? []
      : [`${one}s`, one.replace(/(?<=s|x|z|ch|sh|o)$/, "es"), one.replace(/y$/, "ies")].filter((many) => !/ss$/.test(many));
  const singulars = [word.slice(0, -1), word.slice(0, -2), `${word.slice(0, -3)}y`];
  return new Set([word, ...plurals(word), ...singulars.filter((one) => plurals(one).includes(word))]);
}

function termsOf(query) {
  const terms = wordsOf(query).map((typed) => ({ word: folded(typed), capitals: inCapitals(typed) }));
  return terms.filter(({ word }) => word).map((term) => ({ ...term, forms: formsOf(term.word) }));
}

// By article.
function weightsOf({ word, forms }) {
  const weights = new Map();
  for (const each of forms) {
    const pairs = index.postings.split(`\n${each}\t`)[1]?.split("\n", 1)[0].split(" ") ?? [];
    for (let at = 0, article = 0; at < pairs.length; at += 2) {
      article += Number(pairs[at]);
      if (!weights.has(article)) weights.set(article, pairs[at + 1] * (each === word ? 1 : OTHER_NUMBER));
    }
  }
  return weights;
}

// How many of the query's capitals a headline keeps ("ICE", not "ice"), and the share of its words that follow on.
function likeness(title, terms) {
  if (terms.length === 1 && !terms[0].capitals) return { capitals: 0, adjacent: 0 };
  const written = wordsOf(title);
  const words = written.map(folded);
  const kept = ({ capitals, forms }) => capitals && written.some((each, at) => forms.has(words[at]) && inCapitals(each));
  const follows = ({ forms }, place) =>
    place && words.some((word, at) => forms.has(word) && terms[place - 1].forms.has(words[at - 1]));
  return {
    capitals: /\p{Ll}/u.test(title) ? terms.filter(kept).length : 0,
    adjacent: terms.filter(follows).length / (terms.length - 1 || 1),
  };
}

const bestFirst = (one, other) => other.capitals - one.capitals || other.score - one.score || other.day - one.day;

// The best headline of each event. An event counts for more, the more outlets put the words in a headline.
function ranked(terms) {
  const [rarest = [], ...others] = terms.map(weightsOf).sort((one, other) => one.size - other.size);
  const groups = new Map();
  for (const [article, weight] of rarest) {
    if (!others.every((weights) => weights.has(article))) continue;
    const [title, outlet, day, target] = articles[article].split("\t");
    const [ranBy, typical] = index.events[target] ?? [];
    const { capitals, adjacent } = likeness(title, terms);
    const sum = others.reduce((total, weights) => total + weights.get(article), weight);
    const score = sum * ALL_ADJACENT ** adjacent * (title === typical ? TYPICAL : 1);
    const key = ranBy ? target : `${outlet} ${title}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push({ title, outlet, day, target, ranBy, capitals, score });
  }
  const best = [...groups.values()].map((group) => {
    const outlets = new Set(group.map(({ outlet }) => outlet)).size;
    const [first] = group.sort(bestFirst);
    return { ...first, score: first.score * (1 + Math.log(outlets)) };
  });
  return best.sort(bestFirst);
}

// Strings among the children become text, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function marked(text, terms) {
  const parts = text.split(WORD);
  const wanted = (part, at) => at % 2 && terms.some(({ forms }) => forms.has(folded(part)));
  return element("bdi", {}, ...parts.map((part, at) => (wanted(part, at) ? element("mark", {}, part) : part)));
}

function hitItem({ title, outlet, day, target, ranBy }, terms) {
  const link = ranBy ? { href: `events/${target}.html` } : { href: target, rel: "nofollow noreferrer" };
  const where = ranBy ? ` · ${ranBy} outlets on this event` : target ? " · Opens the publisher’s page ↗" : "";
  const credit = element("small", {}, element("bdi", {}, index.outlets[outlet]), ` · ${index.days[day]}${where}`);
  return element("li", {}, element(target ? "a" : "span", link, marked(title, terms)), credit);
}

// Outlets, topics and people whose name has all the words.
function pageItems(terms) {
  const named = ([name]) => terms.every(({ forms }) => wordsOf(name).some((word) => forms.has(folded(word))));
  const item = ([name, kind, href]) => element("a", { href }, marked(name, terms), " ", element("small", {}, kind));
  return index.pages.filter((page) => terms.length && named(page)).slice(0, MOST_PAGES).map((page) => element("li", {}, item(page)));
}

const asked = () => (new URLSearchParams(location.search).get("q") ?? "").trim();

function refusal(query) {
  if (query.length > MOST_CHARACTERS) return `That is too long. Search for up to ${MOST_CHARACTERS} characters.`;
  return index ? "" : "The search could not be loaded. Check your connection, and try again.";
}

async function show() {
  const query = asked();
  list.hidden = Boolean(query);
  if (query && !index) {
    found.textContent = "Searching…";
    await loadIndex();
    if (query !== asked()) return;
  }
  results.hidden = !query || Boolean(refusal(query));
  if (results.hidden) {
    found.textContent = query && refusal(query);
    list.hidden = false;
    return;
  }
  const terms = termsOf(query);
  const all = ranked(terms);
  const shown = history.state?.shown ?? AT_A_TIME;
  pages.replaceChildren(...pageItems(terms));
  hits.replaceChildren(...all.slice(0, shown).map((hit) => hitItem(hit, terms)));
  more.hidden = all.length <= shown;
  const quoted = ["“", element("bdi", {}, query), "”"];
  const count = `${all.length} ${all.length === 1 ? "result" : "results"} for `;
  const advice = terms.length > 1 ? ". Try fewer words." : ". Only whole words are found.";
  found.replaceChildren(...(all.length ? [count, ...quoted] : ["No headline was found for ", ...quoted, advice]));
}

function search() {
  const query = box.value.trim();
  if (query !== asked()) history.pushState(null, "", location.pathname + (query && `?${new URLSearchParams({ q: query })}`));
  show();
}

function followAddress() {
  box.value = asked();
  show();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
// The index arrives while the reader types.
box.addEventListener("input", () => (box.value ? loadIndex() : search()));
more.addEventListener("click", async () => {
  const before = hits.children.length;
  history.replaceState({ shown: before + AT_A_TIME }, ""); // so that Back returns to as many
  await show();
  hits.children[before].querySelector("a")?.focus();
});
window.addEventListener("popstate", followAddress);
form.hidden = false;
followAddress();
