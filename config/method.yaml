# Every setting of the method. METHODOLOGY.md gives the reasons; each release records the values it used.
# The gate's thresholds are not here, because they are not yours or ours to tune. Nor is what a score means:
# the parties at ±0.5, intervals of 95%, and that a story takes two outlets and a window three.
version: 1

# joined: language and story selection together. first_axis: the first correspondence axis alone,
# which does not measure lean on real news and is kept for comparison.
score: joined

# A window's length, where no start is given.
window_days: 14

# Windows that end this many days apart, counted from a Sunday, are released unasked. Any other is a custom release.
release_every_days: 7

# The evidence floor. An outlet with fewer articles, under this share of that many political ones, or fewer distinct
# party phrases, is not measured.
min_articles: 20
min_political_share: 0.5
min_phrases: 5
# Nor is one that we could not see for more than this share of the time in which we saw others.
max_unseen_share: 0.33

# The blind read begins with this many words of a text: more than any setting reads, so that cuts leave enough.
max_text_words: 600
# An outlet's paragraph is boilerplate under this many of its headlines.
boilerplate_paragraph_repeats: 3
# Shorter pieces recur by chance, the more so in a busy outlet. So they need this many headlines, and a share of them:
boilerplate_repeats: 5
# a clause, or a run of this many words, needs boilerplate_share, and a pair of words needs slogan_share.
boilerplate_run_words: 5
boilerplate_share: 0.02
slogan_share: 0.9

# The passage that is embedded is the headline and this many words of the body, else of the feed summary.
lede_words: 40

embedding_model:
  name: sentence-transformers/all-MiniLM-L6-v2
  revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
  weights_sha256: 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db

# Clusters merge while their mean cosine distance is below this.
story_distance: 0.5
# The part of that distance that comes from shared words and figures. The rest is from the embedding.
word_share: 0.5
# Those are taken from the headline and this many words, and hashed into this many dimensions.
compared_words: 100
word_dimensions: 512
# 1 shortens distances by up to 0.15 on subjects that few articles touch. 0 gives plain average linkage.
quiet_allowance: 1
# It goes by the mean cosine of this many neighbours: in full up to quiet_cosine, and not at all from crowded_cosine.
quiet_neighbours: 10
quiet_cosine: 0.3
crowded_cosine: 0.45
# A story is political if this share of its articles is.
political_story_share: 0.5
# The ridge penalty of the regression that says how likely an outlet is to have run a story that we could not see.
unseen_ridge: 1

# The selection signal is the best direction among this many correspondence axes.
leading_axes: 6
# Enough axes fit any ordering, so a small panel gets one for this many outlets.
outlets_per_axis: 3
# Selection counts only for the R² beyond this quantile of shuffled outlets.
chance_quantile: 0.95

# The speeches that set the scale. Only a score on this anchor can be released, because the pages name Congress.
anchor:
  corpus: congress  # as in `import speeches --corpus`
  title: Congress
  positions: nominate  # each member's DW-NOMINATE, where it is stored. party: -1 or +1
  # `party` is as the speeches give it. `names` are word stems, and the others count as the first.
  left: {party: D, member: Democrat, names: [democrat, dem]}
  right: {party: R, member: Republican, names: [republican, gop]}
  # A party's name makes a phrase with each word this near.
  words_before_name: 2
  words_after_name: 4

# Party phrases come from this many days of speeches, up to the window's last day.
speech_days: 730
# And from this many days of members' press releases and posts, where any are stored. 0 leaves them out.
statement_days: 730
# expressions: words that stand together. stem_pairs: any neighbouring stems, skipping stop words, kept for comparison.
phrases: expressions
min_members_per_phrase: 4
# A phrase has a weight only if its lean is beyond chance, with this share of false discoveries. 1 keeps them all.
false_discovery_rate: 0.1
# Chance is measured by shuffling the members this often.
discovery_shuffles: 10
# 0 lets a member who talks twice as much count twice; 1 gives every member the same weight.
talk_damping: 0.5
# A pseudo-count of neutral users, which shrinks rare phrases toward zero.
phrase_shrinkage: 5
# Raising weights to a power lets the clearly partisan phrases outweigh the many faint ones.
phrase_power: 4
# What a word near a party's name counts for, where two neighbouring words count for 1.
party_name_credit: 0.5
# So that no one member sets the scale: a cap on a member's uses of a phrase, and a quantile that caps their total.
max_phrase_repeats: 50
max_talk_quantile: 0.98
# Members are scored by weights learned without their fold. The jackknife leaves out the same folds.
member_folds: 20
# A party's distance from zero counts as at least this share of the members' mean distance, so noise sets no scale.
min_party_distance: 0.5
# A pseudo-count that shrinks each word's pull toward the mean: only a word that is said this often marks a subject.
subject_pseudo_count: 500
# The allowance for a window's subjects changes phrase weights by this factor at most.
max_subject_factor: 3

# Phrases are counted in the headline and this many words of the text, less what stands in quotation marks.
read_words: 400
read_quotations: false
# Nor is page furniture: words in capitals within a text, photographs' captions, and lists of other headlines.
read_furniture: false
# A phrase counts 1 in the headline, and this much of the step before in words 1-40, 41-100, 101-200 and the rest.
depth_credit: 0.75
depth_starts: [40, 100, 200]
# Below the first of those, each side's phrases are scaled to pull as hard as they do in the same articles' openings.
# The pseudo-count holds that scaling near 1 where few articles have bodies.
match_depths: true
depth_pseudo_count: 20
# An article is political if this share of the word pairs in its headline and lede are phrases of Congress.
political_share: 0.1
# This much of the other outlets' lean on a story is taken off, as the vocabulary of the event itself.
story_control: 1
# In that lean, an outlet with this much phrase credit has half weight, and the window's mean has this pseudo-count.
story_half_weight_credit: 10
story_pseudo_count: 2
# No story makes up more than this share of an outlet's wording.
max_story_share: 0.1
# No story pulls an outlet's language signal further than this from where its stories as a whole put it.
max_story_pull: 0.25
# Both limits are applied this many times over.
iterations: 20

bootstrap_rounds: 1000
# An outlet with few stories gets wider percentiles of those rounds, as Student's t is wider than the normal.
widen_small_samples: true
permutations: 999
seed: 0

# Every release is scored again with each of these values, one at a time. Any setting above can be listed.
sweep:
  story_distance: [0.4, 0.6]
  word_share: [0.3, 0.7]
  quiet_allowance: [0]
  quiet_neighbours: [5]
  quiet_cosine: [0.2]
  crowded_cosine: [0.55]
  window_days: [7, 21]
  embedding_model:
    - name: sentence-transformers/all-MiniLM-L12-v2
      revision: a50ef00143b4d5391434df20ae11632588ac25be
      weights_sha256: d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542
  leading_axes: [3, 9]
  talk_damping: [0, 1]
  speech_days: [365]
  statement_days: [0]
  false_discovery_rate: [0.05, 1]
  phrase_shrinkage: [2, 10]
  phrase_power: [3, 5]
  party_name_credit: [0, 1]
  max_phrase_repeats: [10]
  max_talk_quantile: [0.9]
  member_folds: [10]
  subject_pseudo_count: [100]
  max_subject_factor: [1]
  read_words: [40]
  read_quotations: [true]
  depth_credit: [0.5, 1]
  match_depths: [false]
  political_share: [0, 0.2]
  story_control: [0, 0.5]
  story_half_weight_credit: [30]
  story_pseudo_count: [6]
  max_story_share: [1]
  max_story_pull: [0.1, 1]
