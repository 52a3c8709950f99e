# Cards, accounts and documents. National ids are in the language packs.
- id: card
  type: CARD
  pattern: '(?:\b|%B)(\d{13,19}|\d{4}(?:(?:[ .-]|  |\r?\n)\d{3,6}){2,4})\b'
  not_after: '(?i)(?:\b|_)(?:id|pid|tid|seq|offset|size|ts|time)"?[ =:#]+'
  not_under: '(?i)\b(?:trace|span|request|message|event|session|thread|rule|flow|job|cursor) id$'
  check: card
  standalone: true
  examples:
    match: ['paid with «4111 1111 1111 1111».Then', '«378282246310005»', '%B«4111111111111111»^',
            'カード«４１１１１１１１１１１１１１１１»で']
    ignore: ['4111 1111 1111 1112', 'blk_-4111111111111111', '0.4111111111111111', 'offset 4111111111111111']

- id: card-named
  type: CARD
  pattern: '(?:\b|_)(\d{12,19}|\d{4}(?:[ -]\d{4}){3})\b'
  near: ['{{card}}']
  not_after: '(?i)(?:id|at|ts|time|{{reference}})[ =:#]+|[0-9a-f]-'
  examples:
    match: ['card «5018 1234 5678 9012» declined']
    ignore: ['offset 501812345678']

- id: iban
  type: IBAN
  pattern: '(?i)\b[a-z]{2}\d\d(?:[a-z0-9]{11,30}|(?:(?:[ -]|\r?\n)[a-z0-9]{4}){2,7}(?:[ -][a-z0-9]{1,3})?)\b'
  check: iban
  examples:
    match: ['TO «DE89 3704 0044 0532 0130 00» NOW', '«GB82WEST12345698765432»']
    ignore: ['DE89 3704 0044 0532 0130 01']

- id: account-named
  type: ACCOUNT
  keywords: ['{{numbered}}', '{{account}}']
  forms:
    - ['(?i){{numbered}} *(?:{{number}}|#){{gap}}((?:[a-z]{1,4}[ -]?)?\d[a-z0-9]*(?:(?:- *| )\d[a-z0-9]*)*)', 'my policy number is «ab 123 456» thanks']
    - ['(?i){{account}}{{gap}}((?:[a-z]{1,4}[ -]?)?\d[a-z0-9]*(?:(?:- *| )\d[a-z0-9]*)*)', '口座番号は«1234567»です']
  ignore: ['the account number is wrong', 'claim number 2 of 3']
  check: three_digits

- id: account-digits
  type: ACCOUNT
  keywords: ['{{bank_account}}']
  pattern: '(?i){{bank_account}}(?: +\([^()\n]{1,24}\))?:? *#?(\d{8,18})\b'
  standalone: true
  examples:
    match: ['payout to account «004512339871» failed']
    ignore: ['account 88213 created']

- id: bitcoin-address
  type: ACCOUNT
  keywords: [bc1*, btc, bitcoin, wallet]
  pattern: '\b(?:bc1[a-z0-9]{39,59}|[13][A-Za-z0-9]{25,34})\b'
  check: stdnum.bitcoin
  examples:
    match: ['btc to «1111111111111111111114oLvT2»']
    ignore: ['btc to 1111111111111111111114oLvT3']

- id: ethereum-address
  type: ACCOUNT
  pattern: '\b0x([0-9a-fA-F]{40})\b'
  near: [wallet, eth, ethereum, usdt, usdc, metamask]
  examples:
    match: ['my wallet is 0x«00112233445566778899aAbBcCdDeEfF00112233»']
    ignore: ['commit 0x00112233445566778899aabbccddeeff00112233']

- id: number-in-message-id  # WhatsApp's has the other party's phone number in it, in base64
  type: ID
  keywords: [wamid]
  pattern: '\bwamid\.HBg[A-P]((?:[MNO][DTjz][AEIMQUYcgk][w-z0-5]){3,5}(?:[MNO][A-Za-z0-9]{3})?)'
  examples:
    match: ['wamid.HBgL«MTQxNTU1NTAxMzIV»AgASGBQz']

- id: last-digits
  type: ACCOUNT
  keywords: ['{{last_digits}}']
  forms:
    - ['(?i){{last_digits}}{{gap}}(\d{4})\b', 'the card ending in «4242»']
  ignore: ['the year ending in 2024']
  not_after: '(?i)(?:year|period|quarter|season|term) ending (?:in |with )?'

- id: masked-number
  type: ACCOUNT
  pattern: '(?i)(?:\*\*\*|xxx)[ *x-]{0,20}(\d{4})\b'
  not_after: '(?:^|[^*x -] ?)\*\*\* '
  examples:
    match: ['XXX-XX-«6789»', '**** **** «4242»']
    ignore: ['*** 1024 bytes']

- id: document-named
  type: ID
  pattern: '(?i)\b(?:[a-z]{1,6}-?\d[a-z0-9]{4,13}(?:-\d+)*|\d{7,12}[a-z]?)\b'
  near: ['{{document}}']
  check: three_digits
  standalone: true
  examples:
    match: ['passport «C01X00T47» expired', '护照号«E12345678»']
    ignore: ['build C01X00T47']

- id: vin
  type: ID
  pattern: '\b[A-HJ-NPR-Z0-9]{14}\d{3}\b'
  check: vin
  standalone: true
  examples:
    match: ['«1HGCM82633A004352»']
    ignore: ['12345678901234567', '00AB12CD34EF56789']

- id: plate-named
  type: ID
  forms:
    - ['\b[A-ZÄÖÜ]{1,3}[ -]{0,2}(?:[A-Z]{1,2}[ -]?)?\d{2,4}(?:[ -]?[A-Z]{1,3}\b)?(?:[ -]?\d{1,4})?\b', 'Kennzeichen «M-AB 1234»']
    - ['\b\d{1,3}[ -]?[A-Z]{2,3}[ -]?\d{0,4}\b', 'plate «7ABC123»']
  ignore: ['error HTTP 404']
  near: ['{{plate}}']

- id: spaced-digits
  type: ACCOUNT
  forms:
    - ['(?:^|[^\w.,:-] ?|[^\d\s] )((?:\d[ -]){6,}\d)(?:$|[^\w])', 'it is «4 3 1 8 7 0 2 6 5».']
  ignore: ['1 2 3 4 5 6 7', 'ticket 4 3 1 8 7 0 2']
  not_after: '(?i){{reference}}(?: ?{{number}})?{{gap}}'
  check: not_counting
  prose_only: true

- id: spoken-number
  type: ACCOUNT
  keywords: ['{{digit}}']
  forms:
    - ['(?i)(?:^|[^A-Za-zÀ-ɏ])((?:(?:double |triple )?{{digit}}[ ,-]{0,2}){6,}{{digit}})(?:$|[^A-Za-zÀ-ɏ])', 'on «six one seven double five five oh one» after']
  ignore: ['one or two', 'one two three four five six seven', 'order six one seven five five five oh']
  not_after: '(?i){{reference}}(?: ?{{number}})?{{gap}}'
  check: not_counting
  prose_only: true
