# The panel's reserve (D4), chosen by the criteria in outlets.yaml. No home has a copy, so no operator can reorder it.
#
# An outlet that leaves is replaced by the first unused one of its queue. So that the panel keeps its spread, a queue
# holds outlets whose AllSides value had the same sign in a third-party copy of 2024-07-16. Its order is alphabetical.
#
# A change to this file needs a CHANGELOG entry, and may only add to the end of a queue.
# Feeds come from public feed lists. None has been verified.
version: 1
queues:
- replaces: [axios, cbs-news, huffpost, mother-jones, nbc-news, npr, nytimes, pbs-newshour, the-nation, washington-post]
  outlets:
  - outlet: abc-news
    name: ABC News
    domain: abcnews.go.com
    homepage: https://abcnews.go.com
    feeds:
    - https://abcnews.go.com/abcnews/politicsheadlines
    feed_scope: politics
  - outlet: politico
    name: Politico
    domain: politico.com
    homepage: https://www.politico.com
    feeds:
    - https://rss.politico.com/politics-news.xml
    feed_scope: politics
  - outlet: slate
    name: Slate
    domain: slate.com
    homepage: https://slate.com
    feeds:
    - https://slate.com/feeds/news-and-politics.rss
    feed_scope: politics
  - outlet: vox
    name: Vox
    domain: vox.com
    homepage: https://www.vox.com
    feeds:
    - https://www.vox.com/rss/index.xml
    feed_scope: general
- replaces: [cs-monitor, newsweek, the-hill]
  outlets:
  - outlet: newsnation
    name: NewsNation
    domain: newsnationnow.com
    homepage: https://www.newsnationnow.com
    feeds:
    - https://www.newsnationnow.com/politics/feed/
    feed_scope: politics
  - outlet: roll-call
    name: Roll Call
    domain: rollcall.com
    homepage: https://rollcall.com
    feeds:
    - https://rollcall.com/feed/
    feed_scope: general
- replaces: [breitbart, daily-wire, fox-news, national-review, newsmax, ny-post, washington-examiner]
  outlets:
  - outlet: daily-caller
    name: The Daily Caller
    domain: dailycaller.com
    homepage: https://dailycaller.com
    feeds:
    - https://dailycaller.com/feed/
    feed_scope: general
  - outlet: reason
    name: Reason
    domain: reason.com
    homepage: https://reason.com
    feeds:
    - https://reason.com/latest/feed/
    feed_scope: general
  - outlet: washington-times
    name: The Washington Times
    domain: washingtontimes.com
    homepage: https://www.washingtontimes.com
    feeds:
    - https://www.washingtontimes.com/rss/headlines/news/politics/
    feed_scope: politics
