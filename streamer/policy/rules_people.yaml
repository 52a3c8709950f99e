# User names in the places where systems put them, and the parts of addresses that have a fixed shape.
- id: home-folder
  type: USERNAME
  pattern: '(?:(?:^|[^\w.}-]|/var|/export|/usr|/mnt/\w)/(?:home|Users)/|/~)([\wÀ-ɏ][\wÀ-ɏ.-]*)|(?i::\\+(?:users|documents and settings)\\+)(?:([^\\/:"\n]{1,40})\\|([\w.-]+))'
  check: login
  examples:
    match: ['wrote /home/«iroth»/a.csv', 'C:\Users\«Ines Roth»\AppData', 'https://example.org/~«ines.roth»']
    ignore: ['/home/ubuntu/app', 'GET example.org/home/index.html', '/Users/Shared/x']

- id: user-in-url
  type: USERNAME
  pattern: '/(?:users?|profiles?|members|people|u)/([A-Za-z][A-Za-z._-]*[A-Za-z]\d{0,4})(?:$|[/?#\s"])'
  check: login
  examples:
    match: ['GET /api/users/«ines.roth»/orders']
    ignore: ['GET /api/users/me', '/users/4711/orders', '/users/search?q=1']

- id: user-in-auth-log
  type: USERNAME
  pattern: '(?:\b(?:[Ii]nvalid|[Ii]llegal|[Uu]nknown|for|authenticating|from|as) user +["'']?|(?:Accepted|Failed) (?:password|publickey|none|keyboard-interactive\S*) for |\b(?:[Ll]og(?:ged )?in|[Ss]igned in|[Aa]uthenticated) as +["'']?|\b(?:[Ll]ogin|[Ll]ogon|[Ss]ign-in|[Aa]uthentication|[Aa]uth) (?:failed|failures?|succeeded|successful|attempt|ok) for +["'']?|\bsession opened for user \S+ by |\b[Uu]ser(?: ?name)? +["''])([A-Za-z_][\w.\\$-]*[\w$])(?:$|[^\w@.-]|\.$|\. )'
  check: login
  examples:
    match: ['Invalid user «iroth» from', 'Accepted publickey for «iroth» from', "Access denied for user '«iroth»'@'db'"]
    ignore: ['Failed password for root from', 'waiting for user input', 'sudo: pam_unix(sudo:session)']

- id: user-acting
  type: USERNAME
  pattern: '\b[Uu]ser +(?:([A-Za-z]+[._][A-Za-z][\w.]*\w|[A-Za-z]{3,}\d{1,4})(?:$|[\s,:;)])|([a-z][\w.-]*) +(?:logged|signed|authenticated|connected|disconnected|not allowed|changed|does not exist|not found|locked)\b)|^ *([a-z][\w.-]*) : (?:TTY|PWD)=|\bsudo(?:\[\d+\])?: +([a-z][\w.-]*) : '
  check: login
  examples:
    match: ['user «iroth» logged out', 'deleted user «ines.roth»', 'sudo: «iroth» : TTY=pts/0']
    ignore: ['user has logged out', 'the user experience']

- id: access-log-user
  type: USERNAME
  pattern: '^\S+ \S+ ([^\s-]\S*) \[\d\d/\w{3}/\d{4}:'
  check: login
  examples:
    match: ['203.0.113.7 - «iroth» [10/Oct/2026:13:55:36 +0000] "GET / HTTP/1.1"']
    ignore: ['203.0.113.7 - - [10/Oct/2026:13:55:36 +0000] "GET / HTTP/1.1"']

- id: postal-code-marked
  type: ADDRESS
  pattern: '(?:〒 ?|\bC\. ?P\.:? ?|(?i:\b(?:zip(?: ?code)?|post(?:al )?code|pin ?code|plz)(?: is)?):? +)(\d{3}-\d{4}|\d{5,6}(?:-\d{4})?)\b'
  examples:
    match: ['〒«100-0001»', 'my zip code is «94107»']

- id: post-office-box
  type: ADDRESS
  pattern: '(?i)\b(?:p\.? ?o\.? box|postfach|apartado postal) \d+'
  examples:
    match: ['send it to «P.O. Box 114»']

- id: street
  type: ADDRESS
  pattern: '\b\d{1,6}[A-Za-z]? (?:(?:[A-Z][a-z]+|[NSEW]\.?|\d+(?:st|nd|rd|th)) ){1,3}(?:Street|St|Avenue|Ave|Road|Rd|Lane|Ln|Drive|Boulevard|Blvd|Court|Ct|Terrace|Parkway|Nagar|Marg)\b|[A-ZÄÖÜ][a-zA-Zäöüß-]+(?:[sS]tra(?:ß|ss)e|[sS]tr\.|[gG]asse|[aA]llee|weg) \d{1,4}[a-z]?\b|\b(?:Calle|Avenida|Calzada|Privada) (?:[\wÀ-ɏ.]+,? ){1,5}\d{1,5}\b'
  not_after: '\d[:.]'
  examples:
    match: ["('«12 Hill St»')", 'in der «Lindenstraße 14»,', '«Calle 5 de Mayo 123», Centro']
    ignore: ['12 items in the street']
