# Settings that were once constants in the code, with the values of every release that does not list them.
# Never change one: `verify` and every method hash rest on them.
min_political_share: 0.5
max_text_words: 600
boilerplate_paragraph_repeats: 3
boilerplate_repeats: 5
boilerplate_run_words: 5
boilerplate_share: 0.02
slogan_share: 0.9
compared_words: 100
word_dimensions: 512
quiet_neighbours: 10
quiet_cosine: 0.3
crowded_cosine: 0.45
political_story_share: 0.5
unseen_ridge: 1
outlets_per_axis: 3
chance_quantile: 0.95
anchor:
  corpus: congress
  title: Congress
  positions: nominate
  left:
    party: D
    member: Democrat
    names: [democrat, dem]
  right:
    party: R
    member: Republican
    names: [republican, gop]
  words_before_name: 2
  words_after_name: 4
max_phrase_repeats: 50
max_talk_quantile: 0.98
member_folds: 20
min_party_distance: 0.5
subject_pseudo_count: 500
max_subject_factor: 3
depth_starts: [40, 100, 200]
story_half_weight_credit: 10
story_pseudo_count: 2
max_story_share: 0.1
iterations: 20
permutations: 999
statement_days: 0
phrases: stem_pairs
false_discovery_rate: 1
discovery_shuffles: 10
read_furniture: true
match_depths: false
depth_pseudo_count: 20
widen_small_samples: false
