# Reference values, for validation only (D7). No score depends on them.
#
# These come from third-party copies of the ratings, dated as the copies were. None is verified, so no
# window can pass the gate yet. docs/operating.md says how to check a value against the rater's own page.
# allsides: -2 Left, -1 Lean Left, 0 Center, 1 Lean Right, 2 Right. adfontes: bias, from -42 to 42.
version: 1
ratings:
- {outlet: axios, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: breitbart, rater: allsides, value: 2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: cbs-news, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: cs-monitor, rater: allsides, value: 0, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: daily-wire, rater: allsides, value: 2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: fox-news, rater: allsides, value: 2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: huffpost, rater: allsides, value: -2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: mother-jones, rater: allsides, value: -2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: national-review, rater: allsides, value: 1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: nbc-news, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: newsmax, rater: allsides, value: 2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: newsweek, rater: allsides, value: 0, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: npr, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: ny-post, rater: allsides, value: 1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: nytimes, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: pbs-newshour, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: the-hill, rater: allsides, value: 0, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: the-nation, rater: allsides, value: -2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: washington-examiner, rater: allsides, value: 1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: washington-post, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: axios, rater: adfontes, value: -3.32, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: breitbart, rater: adfontes, value: 13.57, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: cbs-news, rater: adfontes, value: -2.87, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: cs-monitor, rater: adfontes, value: -2.52, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: daily-wire, rater: adfontes, value: 13.18, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: fox-news, rater: adfontes, value: 11.24, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: huffpost, rater: adfontes, value: -10.76, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: mother-jones, rater: adfontes, value: -15.13, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: national-review, rater: adfontes, value: 12.67, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: nbc-news, rater: adfontes, value: -5.1, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: newsmax, rater: adfontes, value: 13.32, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: newsweek, rater: adfontes, value: -1.78, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: npr, rater: adfontes, value: -4.36, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: ny-post, rater: adfontes, value: 9.51, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: nytimes, rater: adfontes, value: -8.02, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: pbs-newshour, rater: adfontes, value: -9.55, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: the-hill, rater: adfontes, value: -1.54, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: the-nation, rater: adfontes, value: -18.92, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: washington-examiner, rater: adfontes, value: 11.15, retrieved: 2026-07-10, source: third-party copy, verified: false}
- {outlet: washington-post, rater: adfontes, value: -7.04, retrieved: 2026-07-10, source: third-party copy, verified: false}
# The reserve. An outlet's values count only once it is swapped in.
- {outlet: abc-news, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: daily-caller, rater: allsides, value: 2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: newsnation, rater: allsides, value: 0, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: politico, rater: allsides, value: -1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: reason, rater: allsides, value: 1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: roll-call, rater: allsides, value: 0, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: slate, rater: allsides, value: -2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: vox, rater: allsides, value: -2, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: washington-times, rater: allsides, value: 1, retrieved: 2024-07-16, source: third-party copy, verified: false}
- {outlet: abc-news, rater: adfontes, value: -4.66, retrieved: 2022-01-17, source: third-party copy, verified: false}
- {outlet: daily-caller, rater: adfontes, value: 12.76, retrieved: 2026-11-12, source: third-party copy, verified: false}
- {outlet: newsnation, rater: adfontes, value: 0.33, retrieved: 2022-01-17, source: third-party copy, verified: false}
- {outlet: politico, rater: adfontes, value: -6.64, retrieved: 2022-01-17, source: third-party copy, verified: false}
- {outlet: reason, rater: adfontes, value: 4.25, retrieved: 2026-11-12, source: third-party copy, verified: false}
- {outlet: roll-call, rater: adfontes, value: -3.27, retrieved: 2022-01-17, source: third-party copy, verified: false}
- {outlet: slate, rater: adfontes, value: -12.78, retrieved: 2026-11-12, source: third-party copy, verified: false}
- {outlet: vox, rater: adfontes, value: -10.06, retrieved: 2026-11-12, source: third-party copy, verified: false}
- {outlet: washington-times, rater: adfontes, value: 14.89, retrieved: 2022-01-17, source: third-party copy, verified: false}
