# E-mail addresses, phone numbers and personal pages.
- id: email
  type: EMAIL
  keywords: ['@']
  pattern: '[0-9A-Za-zÀ-ɏ](?:[0-9A-Za-zÀ-ɏ_.%+-]|''[A-Za-z])*@(?:[0-9A-Za-zÀ-ɏ-]+\.)+[A-Za-z]{2,}'
  not_after: '://[^\s/@]*:[^\s/@]*|[A-Za-z]'
  check: email
  examples:
    match: ["to «d.o'neill+x@mail.example.org».", 'メールは«aoi＠example.jp»です', '<«jörg@bücher.example»>']
    ignore: ['lodash@4.17.21', 'amqp://app:pw@queue.example.org', 'getty@tty1.service', 'logo@2x.png',
             'git@example.org:shop/app.git', 'aes128-gcm@openssh.com']

- id: email-spelled-out
  type: EMAIL
  keywords: ['[at]', '(at)', dot, '@', gmail*, yahoo*, hotmail*, outlook*, icloud*]
  forms:
    - ['(?i)\b[a-z0-9][\w.+-]* ?[\[(]at[\])] ?[\w-]+(?:(?: ?[\[(]dot[\])] ?|\.)[a-z]{2,})+\b', '«ines[at]example.org»']
    - ['(?i)\b[a-z0-9][\w.+-]*(?: (?:dot|underscore) \w+)* at [\w-]+(?: dot [a-z]{2,})+\b', 'to «ines dot roth at example dot org»']
    - ['(?i)\b[a-z0-9][\w.+-]*(?: ?@ | @)[\w-]+\.(?:com|org|net|edu|gov|[a-z]{2})\b', '«ines @ example.org»']
    - ['(?i)\b[a-z0-9][\w.+-]*(?: at |@| |\d)(?:gmail|yahoo|hotmail|outlook|icloud) ?com\b', 'it is «ines77 gmail com»']
  ignore: ['meet at the museum', 'I use gmail']
  prose_only: true

- id: phone-international
  type: PHONE
  pattern: '(?:^|[^\w+])((?:\+ ?[1-9]|\(\+[1-9]\d{0,2}\))(?:[ .-]?(?:\(\d{1,5}\) ?)?\d){6,14}(?: ?(?:x|ext\.? ?)\d{1,6})?)\b'
  not_after: '\d\d:\d\d:\d\d(?:\.\d+)? ?'
  check: phone
  examples:
    match: ['call «+49 (0)30 901820» now', '«+1-415-555-0132x12»', '電話«＋８１ ９０ １２３４ ５６７８»まで']
    ignore: ['balance +1234567.89', '10:05:03 +1000 2048', 'delta +1200']

- id: phone-north-american
  type: PHONE
  pattern: '(?:\b(?:00)?1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]?|\b\d{3}-\d{3}-|\b\d{3}\.\d{3}\.)\d{4}(?: ?(?:x|ext\.? ?)\d{1,6})?\b'
  standalone: true
  examples:
    match: ['«(415) 555-0132»', 'on «415.555.0132 ext. 4»', '«001-415-555-0132»']
    ignore: ['ORD-415-555-0132', '4.415.555.0132', '4155550132']

- id: phone-trunk-prefix
  type: PHONE
  forms:
    - ['\(0\d{1,4}\) ?\d{2,4}[ -]?\d{3,5}\b', '«(0351) 48213»']
    - ['\b0[1-9]\d{0,3}-\d{2,4}-\d{4}\b', '«０３－１２３４－５６７８»です']
    - ['\b0[1-9]\d{1,2} \d{3,4} \d{4}\b', 'ring «020 7946 0123»']
    - ['\b0[1-9](?:\.\d\d){4}\b', '«06.12.34.56.78»']
    - ['\b\d{10}x\d{3,5}\b', '«4155550132x118»']
  ignore: ['on 03-11-2026', '081109 203615 148']
  standalone: true
  check: phone

- id: phone-in-prose
  type: PHONE
  forms:
    - ['\b1[3-9]\d(?:[ -]?\d{4}){2}\b', '请打«13912345678»找我']
    - ['\b[6-9]\d{4}[ -]\d{5}\b', 'try «98765 43210»']
    - ['\b0[1-9]\d{1,3}[ /-]?\d{6,8}\b', 'unter «0171 2345678»']
    - ['\b0[1-9](?: \d\d){4}\b', 'au «06 12 34 56 78»']
    - ['\b(?:\d{3} \d{3}|\d\d \d{4}) \d{4}\b', 'on «415 555 0132»']
  ignore: ['at 1761049328715', 'order 01712345678']
  not_after: '(?i){{reference}}(?: ?{{number}})?{{gap}}'
  standalone: true
  prose_only: true

- id: phone-addressed
  type: PHONE
  keywords: [send*, sent, deliver*, message*, text*, call*, notif*, remind*, code*, alert*, dial*, ring*, contact*, number,
             sip, sips, tel]
  forms:
    - ['(?i)\b(?:sen[dt]|deliver|message|text|call|notif|remind|code|alert|dial)\w* (?:\w+ ){0,2}(?:to|from) (\d{10,12})\b', 'reminder sent to «4155550132»']
    - ['(?i)\b(?:call|ring|text|contact)(?:ed|ing)?:? (\d{10,12})\b', 'could not call «9876543210»']
    - ['(?i)\b(?:customer|contact|new|invalid|verified|blocked) number:? (\d{10,12})\b', 'blocked number «4155550132»']
    - ['\b(?:sips?|tel):\+?(\d{7,15})\b', 'INVITE sip:«4155550132»@pbx']
  ignore: ['moved to 4155550132']
  standalone: true

- id: phone-named
  type: PHONE
  pattern: '(?:\(\d{1,5}\) ?|\b\d)(?:[ ./-]?(?:\(\d{1,5}\) ?)?\d){5,14}(?: ?(?:x|ext\.? ?)\d{1,6})?\b'
  not_after: '(?i)(?:(?:id|\b(?:status|took|bytes|duration|size|in|lag|offset|code)|{{reference}})[ =:#]+|[a-z]/|\d" \d*)'
  near: ['{{phone}}']
  standalone: true
  check: phone
  examples:
    match: ['SMS to «4155550132» bounced', 'Handy: «0171/2345678»', '手机号«13912345678»']
    ignore: ['wrote 4155550132 bytes', 'phone changed 2026-11-03', 'sms id 41555501', 'Chrome/139.0.7258.143 Mobile',
             '"GET /phone HTTP/1.1" 200 78075']

- id: profile-url
  type: URL
  keywords: [linkedin, facebook, instagram, twitter, tiktok, t.me/]
  pattern: '(?i)\b(?:https?://)?(?:www\.)?(?:linkedin\.com/in/|(?:facebook|instagram|twitter)\.com/|tiktok\.com/@|t\.me/)[\w.-]*\w'
  check: profile
  examples:
    match: ['see «https://www.linkedin.com/in/ines-roth».']
    ignore: ['https://www.linkedin.com/', '(+http://www.facebook.com/crawler.php)']
