# The panel (D4). Selection criteria: US outlets that cover national politics, have a public feed and are
# rated by both raters, chosen once so that they span the spectrum. The ratings informed that choice and
# nothing else. AP is absent for want of a public feed; CNN and the Wall Street Journal because theirs froze.
#
# The panel is frozen: its hash is in every release, and a change to this file needs a CHANGELOG entry.
# In a home, an edit marks releases as custom. `tiltmeter swap` replaces an outlet from the reserve, and does not.
# Read each outlet's terms of use before you collect from it: some are said to forbid that.
# Feeds and owners come from public feed lists and the sources named here. None has been verified.
version: 1
outlets:
- outlet: axios
  name: Axios
  domain: axios.com
  homepage: https://www.axios.com
  feeds:
  - https://api.axios.com/feed/
  feed_scope: general
  owner: Cox Enterprises
  owner_type: private-company
  owner_source: https://en.wikipedia.org/wiki/Axios_(website)
- outlet: breitbart
  name: Breitbart
  domain: breitbart.com
  homepage: https://www.breitbart.com
  feeds:
  - https://feeds.feedburner.com/breitbart
  feed_scope: general
  owner: Breitbart News Network, LLC
  owner_type: private-company
  owner_source: https://en.wikipedia.org/wiki/Breitbart_News
- outlet: cbs-news
  name: CBS News
  domain: cbsnews.com
  homepage: https://www.cbsnews.com
  feeds:
  - https://www.cbsnews.com/latest/rss/politics
  feed_scope: politics
  owner: Paramount (a Skydance Corporation company)
  owner_type: public-company
  owner_source: https://en.wikipedia.org/wiki/CBS_News
- outlet: cs-monitor
  name: The Christian Science Monitor
  domain: csmonitor.com
  homepage: https://www.csmonitor.com
  feeds:
  - https://rss.csmonitor.com/feeds/politics
  feed_scope: politics
  owner: The Christian Science Publishing Society (First Church of Christ, Scientist)
  owner_type: nonprofit
  owner_source: https://en.wikipedia.org/wiki/The_Christian_Science_Monitor
- outlet: daily-wire
  name: The Daily Wire
  domain: dailywire.com
  homepage: https://www.dailywire.com
  feeds:
  - https://www.dailywire.com/feeds/rss.xml
  feed_scope: general
  owner: The Daily Wire, LLC
  owner_type: private-company
  owner_source: https://en.wikipedia.org/wiki/The_Daily_Wire
- outlet: fox-news
  name: Fox News
  domain: foxnews.com
  homepage: https://www.foxnews.com
  feeds:
  - https://moxie.foxnews.com/google-publisher/politics.xml
  feed_scope: politics
  owner: Fox News Media (Fox Corporation)
  owner_type: public-company
  owner_source: https://en.wikipedia.org/wiki/Fox_News
- outlet: huffpost
  name: HuffPost
  domain: huffpost.com
  homepage: https://www.huffpost.com
  feeds:
  - https://www.huffpost.com/section/politics/feed
  feed_scope: politics
  owner: BuzzFeed, Inc.
  owner_type: public-company
  owner_source: https://en.wikipedia.org/wiki/HuffPost
- outlet: mother-jones
  name: Mother Jones
  domain: motherjones.com
  homepage: https://www.motherjones.com
  feeds:
  - https://www.motherjones.com/politics/feed/
  feed_scope: politics
  owner: Center for Investigative Reporting
  owner_type: nonprofit
  owner_source: https://pressgazette.co.uk/the-wire/media-mergers-news-tracker/mother-jones-merges-with-center-for-investigative-reporting/
- outlet: national-review
  name: National Review
  domain: nationalreview.com
  homepage: https://www.nationalreview.com
  feeds:
  - https://www.nationalreview.com/feed/
  feed_scope: general
  owner: National Review Institute
  owner_type: nonprofit
  owner_source: https://ballotpedia.org/National_Review
- outlet: nbc-news
  name: NBC News
  domain: nbcnews.com
  homepage: https://www.nbcnews.com
  feeds:
  - https://feeds.nbcnews.com/nbcnews/public/politics
  feed_scope: politics
  owner: NBCUniversal (Comcast)
  owner_type: public-company
  owner_source: https://en.wikipedia.org/wiki/NBC_News
- outlet: newsmax
  name: Newsmax
  domain: newsmax.com
  homepage: https://www.newsmax.com
  feeds:
  - https://www.newsmax.com/rss/Politics/1/
  feed_scope: politics
  owner: Newsmax, Inc.
  owner_type: public-company
  owner_source: https://finance.yahoo.com/quote/NMAX/
- outlet: newsweek
  name: Newsweek
  domain: newsweek.com
  homepage: https://www.newsweek.com
  feeds:
  - https://www.newsweek.com/rss
  feed_scope: general
  owner: Newsweek Publishing LLC (Dev Pragad, Johnathan Davis)
  owner_type: private-company
  owner_source: https://en.wikipedia.org/wiki/Newsweek
- outlet: npr
  name: NPR
  domain: npr.org
  homepage: https://www.npr.org
  feeds:
  - https://feeds.npr.org/1014/rss.xml
  feed_scope: politics
  owner: National Public Radio, Inc.
  owner_type: nonprofit
  owner_source: https://en.wikipedia.org/wiki/NPR
- outlet: ny-post
  name: New York Post
  domain: nypost.com
  homepage: https://nypost.com
  feeds:
  - https://nypost.com/politics/feed/
  feed_scope: politics
  owner: NYP Holdings (News Corp)
  owner_type: public-company
  owner_source: https://en.wikipedia.org/wiki/New_York_Post
- outlet: nytimes
  name: The New York Times
  domain: nytimes.com
  homepage: https://www.nytimes.com
  feeds:
  - https://rss.nytimes.com/services/xml/rss/nyt/Politics.xml
  feed_scope: politics
  owner: The New York Times Company
  owner_type: public-company
  owner_source: https://en.wikipedia.org/wiki/The_New_York_Times_Company
- outlet: pbs-newshour
  name: PBS News
  domain: pbs.org
  homepage: https://www.pbs.org/newshour
  feeds:
  - https://www.pbs.org/newshour/feeds/rss/politics
  feed_scope: politics
  owner: NewsHour Productions LLC (WETA, PBS member station)
  owner_type: nonprofit
  owner_source: https://en.wikipedia.org/wiki/PBS_News_Hour
- outlet: the-hill
  name: The Hill
  domain: thehill.com
  homepage: https://thehill.com
  feeds:
  - https://thehill.com/homenews/feed/
  feed_scope: general
  owner: Nexstar Media Group
  owner_type: public-company
  owner_source: https://en.wikipedia.org/wiki/The_Hill_(newspaper)
- outlet: the-nation
  name: The Nation
  domain: thenation.com
  homepage: https://www.thenation.com
  feeds:
  - https://www.thenation.com/feed/?post_type=article
  feed_scope: general
  owner: The Nation Company, L.P.
  owner_type: private-company
  owner_source: https://en.wikipedia.org/wiki/The_Nation
- outlet: washington-examiner
  name: Washington Examiner
  domain: washingtonexaminer.com
  homepage: https://www.washingtonexaminer.com
  feeds:
  - https://www.washingtonexaminer.com/feed
  feed_scope: general
  owner: Clarity Media Group (Anschutz Corporation)
  owner_type: private-company
  owner_source: https://en.wikipedia.org/wiki/Washington_Examiner
- outlet: washington-post
  name: The Washington Post
  domain: washingtonpost.com
  homepage: https://www.washingtonpost.com
  feeds:
  - https://feeds.washingtonpost.com/rss/politics
  feed_scope: politics
  owner: Nash Holdings (Jeff Bezos)
  owner_type: private-company
  owner_source: https://en.wikipedia.org/wiki/The_Washington_Post
