# How this home is run. Nothing here is part of the method.
version: 1

# Whether feeds and their links may lead to loopback or private addresses. Links in a feed are untrusted.
allow_private: false

# Limits on one request for a feed or a page. Size is counted after decompression.
request_seconds: 30
max_response_megabytes: 20

# The pause between two requests to one host. A longer Crawl-delay in its robots.txt is kept instead.
host_pause_seconds: 0.25

# A passing failure is tried again this often, after a pause that doubles each time.
retries: 2
retry_pause_seconds: 1

# An email address or URL at which publishers and readers can reach you. It goes into the user agent, and onto the
# site's page on challenging a score, with who you are and who pays for this.
contact:
operator_name:
operator_funding:

# The public address of the site, if it has one. The feed and the code for embedding the chart then give whole links.
site_url:

# Whether `serve` lets anyone paste a text to be explained. After `tiltmeter site`, the site's menu links to it.
public_paste_box: false
# How many texts one reader may paste in an hour, and how long a link to a report lasts. With 0 days, no link is made.
pastes_per_hour: 30
paste_link_days: 7

govinfo_url: https://www.govinfo.gov
voteview_url: https://voteview.com
# Members' press releases, as data/YYYY/YYYY-MM.jsonl under this address. Scoring works without them, less well.
# One source is https://raw.githubusercontent.com/dwillis/congress-press/main
statements_url:

# Where to POST a JSON message when a run fails.
webhook_url:

# Where articles are embedded: cpu, or with a build of torch for it cuda, cuda:1, mps or xpu. Other devices round
# differently, so each has its own cached vectors, a borderline article may join another story, and a release names it.
embedding_device: cpu

# The scoring schedule looks this many days back for windows that it missed.
catch_up_days: 90

# A git repository to which each day's signed checkpoint is pushed: an address or a folder. Choose one that others
# can read and that you cannot quietly rewrite. git must be able to push to it without asking for a password.
checkpoint_repository:

# Dagster's records of polling runs are deleted after this many days. The polls themselves stay in the corpus.
keep_polling_runs_days: 7
# Drafts, and the records of all other runs, are deleted this long after they were made, but never within catch_up_days.
keep_drafts_days: 120

# Whether a release holds a dossier on each big event. Articles that `up` has not annotated yet then take minutes more.
release_dossiers: true

# Coverage is laid out by side. An outlet within this of zero has no clear lean and is on neither, and so is any whose
# interval includes zero. The average member of each party is at 0.5.
centre_within: 0.10
# Beyond that an outlet "leans" up to here, and further out it is simply left or right.
leaning_up_to: 0.33
# A blindspot must pass a test against chance, and one side must have this share of the two sides' reach. A side's reach
# is the part of its political articles that comes from outlets which ran the event.
blindspot_share: 0.7
