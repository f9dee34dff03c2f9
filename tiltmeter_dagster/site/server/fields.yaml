# What each field of an answer means, for /openapi.json. The documents' own classes cannot say it: their schemas are
# part of every release, which `verify` makes again byte for byte.

# Wherever a type below does not say otherwise.
common:
  article: The article's place in the release's events.json, from 0.
  by: What the table has a finding for, such as each story or each owner.
  caution: What a claim does not show. Quote it with any claim.
  corpus_hash: Covers the articles that were scored, and how completely they were collected.
  custom: Why it is outside the standard series. Empty if it is standard.
  end: Where the passage ends in `field`, in code points.
  event: The event's lasting id.
  example: A passage that shows it.
  experimental: This kind of finding misses its floor of precision, and is on no page.
  fictional: The outlets and their news are invented.
  field: The part of the article. `body` is the summary, if it has no body.
  first_day: The first day that was read.
  format_version: The version of this document's layout.
  independent: How many of the outlets are left when wire copy, and outlets with one owner, count once.
  last_day: The last day that was read.
  method_hash: Covers the method's settings.
  n: The size of the sample.
  notice: What a score does not say. Quote it with any score.
  outlet: The outlet's id.
  paging: Where this page lies in the whole list.
  panel_hash: Covers the list of outlets.
  passage: The sentence.
  pipeline_version: The version of tiltmeter that made it.
  quote: The article's own words, or null once enough of it has been quoted.
  rater: An independent rater of outlets.
  references_hash: Covers the raters' values.
  rho: Spearman's rank correlation with the rater, from -1 to 1. Null if not measured.
  rho_high: The upper end of its 95% interval.
  rho_low: The lower end of its 95% interval.
  seen_at: When the page was read again.
  snapshot_id: The first and last day of the news that was read, as START_END.
  speaker: To whom the article attributes it, if to anyone.
  start: Where the passage starts in `field`, in code points.
  story: The story's number within this release. Null where there is none.
  title: The article's headline.
  unit: What the values are counted in.
  unseen_share: The share of the watched time in which this outlet's feeds were not seen. Null for imported articles.
  url: The article's address.
  watched_share: The share of the period in which any feed was watched. Null for imported articles.

# The server
Problem:
  detail: What went wrong.
Health:
  status: Always `ok`.
  version: The version of tiltmeter that is serving.
  releases: How many there are, with every revision.
  latest: The newest release's name.
Custody:
  head: The end of the hash chain over all that is stored.
  checkpoint: The newest signed checkpoint.
  public_key: The key that verifies it.
Head:
  entries: The chain's length.
  entry_hash: The hash of its last entry.
Paging:
  total: How many the whole list has.
  offset: How many were passed over.
  limit: The most that this page could hold.
  next: The next page's relative address, or null on the last.

# Releases
ReleasesPage:
  releases: Every revision, the newest first.
Release: &release
  release: The release's name, which other addresses take as `id`.
  revision: 1, and one more for each correction.
  released_at: When it was published.
  custom: Why it is outside the standard series. Empty if it is standard, and null if the release does not say.
  corrects: The revision that it replaces, if any.
Correction:
  release: The name of the replaced revision.
  checksums_sha256: The SHA-256 of that revision's SHA256SUMS.
  reason: What was wrong with it.
AttemptsPage:
  attempts: Every attempt to publish, the oldest first.
LoggedAttempt:
  attempted_at: When it was made.
  run_id: The Dagster run, if there was one.
  outcome: "`withheld` if the scores failed the test for publishing, and `refused` for any other cause."
  reasons: Why it was not published.
  raters: How well the scores agreed with each rater.

# Scores
OutletsPage:
  outlets: By id.
Outlet:
  name: The outlet's name.
  latest: Its rating in the newest release that lists it, or null.
HistoryPage:
  history: Its rating in each released period, the oldest first.
Ratings:
  method_version: The version of the method. From 0.5.0 on.
  congress_hash: Covers what was read of Congress.
  frame: What the lean is relative to.
  scale: How to read a score.
  score_from: Which signals make the score.
  signal_weights: Each signal's weight in the score. From 0.5.0 on.
  anchors: "`speeches`, and `statements` if any were used. From 0.7.0 on."
  congress: The speeches that set the scale.
  orientation: Whether left could be told from right.
  checks: Checks that need no rater. From 0.2.0 on.
  outlets: A rating for each outlet of the panel.
OutletRating: &rating
  name: The outlet's name.
  score: Its lean, from -1 (left) to +1 (right). Null if it was not measured.
  ci_low: The lower end of the score's 95% interval.
  ci_high: The upper end of the score's 95% interval.
  signals: Each signal on its own, such as `language` (its wording) and `selection` (its choice of stories).
  articles: How many of its articles were collected.
  reason: Why it has no score.
  political_articles: How many of them count as political. From 0.2.0 on.
  basis: What the score was read from. From 0.7.0 on.
ReleasedRating:
  <<: [*release, *rating]
Basis:
  headline_only: Articles with no text beyond the headline.
  short_texts: Articles of under 100 words, as a rule summaries.
  long_texts: Articles of 100 words or more.
  seen_share: The share of the period in which the outlet was seen.
  seen: For imported articles, the stretches of days that they span.
Days:
  first: The first day.
  last: The last day.
CongressSummary:
  speeches: How many were read.
  members: How many members were read.
  members_with_nominate: How many of them have a DW-NOMINATE score of their votes.
  statements: How many press releases and posts were read, if any.
  ready_scale: The SHA-256 of the shipped scale, if it stood in for speeches.
OrientationSummary:
  reliable: Left and right can be trusted.
  reason: Why they cannot.
  selection_weight: The weight of the choice of stories in the score.
  held_out_members: Whether the phrases tell the parties of members who were left out of the fit.
  selection_agreement: Whether the choice of stories agrees with the wording.
  first_axis_agreement: Whether the main direction in which coverage differs agrees with the wording.
PermutationTest:
  statistic: What was observed.
  chance_level: A high quantile of what shuffling gives.
  p_value: How often shuffling does at least as well.
  sample_size: The size of the sample.
Checks:
  held_out_accuracy: The share of left-out members who fall on their party's side of zero.
  held_out_nominate: Their rank correlation with DW-NOMINATE.
  split_half: The mean rank correlation between scores from two random halves of the news.
  first_axis_variation: The share of all variation in coverage that lies along its main direction.
  selection_variation: The share that lies along the direction of the `selection` signal.
  party_swap_mean_move: How far scores move on average when the parties' names are swapped in the articles.
  party_swap_largest_move: The largest such move.
  score_against_political_share: The rank correlation between scores and the share of articles that is political.
  feed_scopes: The outlets, grouped by what their feeds cover.
Figure:
  value: Null if it could not be measured.
FeedScope:
  scope: The panel's `feed_scope`.
  outlets: How many have it.
  mean_score: Their mean score.
  political_share: The share of their articles that is political.

# What the scores were checked against
Verdict:
  passed: The scores met every condition for publishing.
  peek: Unverified values were used. Never so in a release.
  ratings_sha256: The SHA-256 of the ratings.json that was judged.
  min_rho: The least rank correlation with each rater that passes.
  panel_size: How many outlets the panel has.
  orientation_reliable: Left and right can be trusted.
  raters: How well the scores agree with each rater.
  reasons: Why they did not pass.
  advice: What the operator can do about it.
RaterAgreement:
  n: How many outlets were compared.
  n_required: How many had to be.
  passed: The agreement with this rater is enough.
  values: The rater's values that were compared.
  signals: The same for the score and for each signal on its own. From 0.2.0 on.
Reference:
  value: The rater's value, with left below right.
  retrieved: The day on which it was read.
  source: Where it was read.
  verified: The operator checked it against the rater's own page.
SignalAgreement:
  signal: A signal's name, or `score`.
  weight: Its weight in the score.
  p_value: How often shuffling agrees at least as well.
Sweep:
  variants: The scores again, with one setting changed at a time.
Variant:
  setting: The setting that was changed.
  value: What it was changed to.
  reason: Why this was not measured.
  rho_with_published: The rank correlation with the published scores.
  largest_move: The most that any score moved.
  scores: By outlet id.

# Articles, stories and events
ManifestPage:
  outlets: The ids of the panel.
  completeness: When the feeds were not seen.
  articles: The articles of the period, without their text.
Watch:
  outlets: By id. An imported outlet has no entry.
OutletWatch:
  unseen: The spells in which it was not seen.
Unseen:
  start: When the spell began.
  end: When it ended.
  cause: Why the outlet was not seen.
Entry:
  published: When its publisher says that it came out.
  observed_at: When it was collected, or the time that its import gave.
  sha256: The hash of its stored content.
  byline: Its authors, or empty.
StoriesPage:
  stories: Groups of articles that report the same thing.
Story:
  story: The story's number within this release.
  headlines: One for each of its articles.
  political: Whether the score counts it as political. From 0.3.0 on.
EventsPage:
  articles: Every article, each with its event.
EventRow:
  political: Whether the event is political. Null if that was not judged.
AbsencesPage:
  absences: One for each outlet in which an event was looked for and not found.
AbsenceRow:
  claim: All that the absence says, such as "not in the feeds that we read". The outlet may have covered it elsewhere.
  headline: A typical headline of the event, from another outlet.
  nearest_title: The headline of this outlet's most similar article, to check against.
  nearest_url: That article's address.

# Dossiers
ClaimsPage:
  claims: One for each article in which a claim was found.
ClaimRow:
  released: It is from a release, as everything here is.
  claim: The claim's id.
  wording: One article's sentence for the claim.
  wording_outlet: The id of that article's outlet.
  wording_url: That article's address.
  outlets: In how many outlets the claim was found.
  time: When the article came out. Only a date if the hour is not known.
  first: No other outlet was certainly ahead. Null if the times do not tell.
EventReport:
  release: The release's name.
  experimental: The kinds of finding that miss their floor of precision, and are on no page.
  names: The outlets' names, by id.
  articles: The event's articles.
  dossier: What its articles say, or null.
  reason: Why it has no dossier.
Dossier:
  event: The event's place in the release's events.json, from 0.
  headline: A headline that says only what two independent outlets share, or null.
  summary: A few of the articles' sentences.
  claims: The most widely carried first.
  disputes: Pairs of sentences that differ.
  sides: Groups of outlets, compared.
  cards: Sentences that were matched to the operator's evidence cards.
  sources: Its articles, the earliest first.
Claim:
  id: The claim's id.
  wording: One article's sentence for it.
  carriers: A passage of each article in which it was found, the earliest first. Others may have it too.
  outlets: The ids of their outlets.
  first: The outlets that no other was certainly ahead of. Empty if the times do not tell.
  omitted_by: The outlets in whose articles on the event nothing like it was found.
Omission:
  articles: The places in events.json of the articles that were read.
Dispute:
  kind: An `update` is a toll that rose, and no dispute.
  one: The earlier sentence, if the times tell.
  other: The sentence that differs from it.
Comparison:
  grouping: What parts the outlets into sides.
  sides: The left and the right, or a group and the other outlets.
  shared: The ids of the claims that were found on both.
  differences: The clearest first. If none was found, the sides may still differ.
Side:
  name: "`left`, `right`, a group of the panel, or `other`."
  outlets: Those that covered the event.
  left_out: Claims of the other side that were not found on this one.
  voices: The people most quoted.
  frames: The angles that take up most of the text.
  tones: How the event's main people come off.
LeftOut:
  claim: The claim's id.
  carried_by: The other side's outlets that have it.
  omitted_by: The outlets that were read in full and lack it. It is said of these alone.
  untold: How many more of this side covered the event, and may or may not have it.
Voice:
  name: The speaker.
  outlets: Those found to quote or paraphrase them. Others may too.
Framing:
  frame: The angle.
  outlets: Those whose text was read.
  share: Its share of that text, as a mean over independent outlets.
Portrayal:
  name: The person.
  outlets: Those whose sentences were counted.
  negative: How many read as negative.
  neutral: How many read as neutral.
  positive: How many read as positive.
  example_tone: The example's tone, from -1 (negative) to 1 (positive).
Difference:
  kind: What the sides differ in.
  subject: A claim's id, a person or a frame.
  more: The side with the higher value.
  less: The side with the lower value.
  p_value: Allows for all that was tested in the event.
Evidence:
  side: The side's name.
  outlets: Those on which the value rests.
  value: Their mean. It is a frame's share, a tone from -1 to 1, or the share that has a claim or a voice.
CardFinding:
  id: What a challenge names.
  version: The version of the rules and the rubric.
  card: Its author's judgement of the evidence, which tiltmeter has not checked.
  stance: How the sentence reads. Reporting a claim is not endorsing it.
  rubric: Empty for `reports`.
  points: For this one sentence. Never sum or average them for an article or an outlet.
Card:
  id: The card's id.
  claim: What is claimed.
  evidence: What its author takes the evidence to show.
  grade: How certain its author takes that to be.
  scope: Where it applies. May be empty.
  sources: Each a name, a web address or both.
  wordings: The same claim in other words.
Part:
  name: The part of the rubric.
  found: Whether it was found in the text.
  words: The words that showed it.
  points: 0 or 1.
Source:
  at: When it came out. Only a date if the hour is not known.
  read: How much of it was read.
  signals: Its sources, corroboration, disputes and corrections.
Signals:
  linked: Primary sources that it links to. Null if its links were not kept.
  quoted: Primary sources that it quotes. Null if no body was read.
  corroborated: The ids of its claims that an independent outlet carries too.
  disputed: Places in the dossier's `disputes`.
  notes: Correction notes that its text had when it was stored.
  fetched_again: When its page was read again.
  later_notes: Correction notes that were found then. Null if it was not read again.
  headlines: Changes of its headline. Null unless that was read twice.
LinkedSource:
  kind: The kind of source.
  url: The source's address.
QuotedSource:
  kind: The kind of source.
  name: In the article's own words.
  passage: The first that quotes it.
LaterNote:
  quote: One sentence of the page as it was then.
ChangedHeadline:
  before: The earlier headline.
  after: The later one.

# Measures
MeasuresPage:
  measures: Each without its findings.
MeasureOutline: &measure
  measure: What is measured, as it was declared then.
  tables: The ways in which it is cut.
  reason: Why the whole measure was not computed.
  failed: The reason is a fault in the measure, not a lack of data.
FindingsPage:
  <<: *measure
  findings: Those of all its tables.
Declaration:
  name: What /measures/{id}/{measure} takes.
  title: Its name for a reader.
  question: What it answers.
  definition: How it is computed.
  floor: The least data on which it gives a value.
  status: "`validated` if it was checked against an independent series."
  cannot_tell: What it does not show.
  broken_if: What would show it to be wrong.
  uses_lean: It rests on the scores.
  partly_lean: Some of its tables do.
  on_site: It was declared fit for the site.
TableOutline:
  note: How to read it.
  reason: Why it was not computed. Without one, no findings means that none were found.
  total: How many findings it has.
FindingRow:
  subject: What it is about, such as an outlet's name or a story's headline.
  outcome: "`not measured` is too little to go on. `none found` was looked for, and absent."
  value: In its table's `unit`. Null unless it was measured.
  low: The lower end of its 95% interval, if it has one.
  high: The upper end.
  reason: Why it was not measured.
  outlet: The outlet's id, if it is about one.
  details: Further figures, which differ from measure to measure.
  quotes: Words that show it.
Quote:
  text: A few words, exactly as the article has them.
