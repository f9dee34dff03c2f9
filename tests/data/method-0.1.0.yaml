# Every setting of the method. METHODOLOGY.md gives the reasons; each release records the values it used.
# The gate's thresholds are not here, because they are not yours or ours to tune.
version: 1

# joined: language and story selection together. first_axis: the first correspondence axis alone,
# which does not measure lean on real news and is kept for comparison.
score: joined

# A window's length, where no start is given.
window_days: 14

# The evidence floor. An outlet with fewer articles, or fewer distinct party phrases, is not measured.
min_articles: 20
min_phrases: 5
# Nor is one that we could not see for more than this share of the time in which we saw others.
max_unseen_share: 0.33

# A passage is the headline and this many words of the body, else of the feed summary.
lede_words: 40

embedding_model:
  name: sentence-transformers/all-MiniLM-L6-v2
  revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
  weights_sha256: 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db

# Clusters merge while their mean cosine distance is below this.
story_distance: 0.45

# The selection signal is the best direction among this many correspondence axes.
leading_axes: 4

# Party phrases come from this many days of speeches, up to the window's last day.
speech_days: 365
min_members_per_phrase: 4
# 0 lets a member who talks twice as much count twice; 1 gives every member the same voice.
talk_damping: 0.5
# The weight of imagined neutral use that is added to every phrase. It pulls rare phrases toward zero.
phrase_shrinkage: 3
# Raising weights to a power lets the clearly partisan phrases outweigh the many faint ones.
phrase_power: 3

bootstrap_rounds: 1000
seed: 0

# Every release is scored again with each of these values, one at a time. Any setting above can be listed.
sweep:
  story_distance: [0.35, 0.55]
  window_days: [7, 21]
  embedding_model:
    - name: sentence-transformers/all-MiniLM-L12-v2
      revision: a50ef00143b4d5391434df20ae11632588ac25be
      weights_sha256: d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542
  leading_axes: [2, 6]
  talk_damping: [0, 1]
  phrase_shrinkage: [1, 10]
  phrase_power: [1, 2]
