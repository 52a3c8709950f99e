# E-mail, phone and network addresses.
- id: email
  type: EMAIL
  pattern: '[0-9A-Za-zÀ-ɏ](?:[0-9A-Za-zÀ-ɏ_.%+-]|''[A-Za-z])*@(?:[0-9A-Za-zÀ-ɏ-]+\.)+[A-Za-z]{2,}'
  not_after: '://[^\s/@]*:[^\s/@]*'
  examples:
    match: ["to «d.o'neill+x@mail.example.org».", 'メールは«aoi＠example.jp»です', '<«jörg@bücher.example»>']
    ignore: ['lodash@4.17.21', 'Object@1b6d3586', 'amqp://app:pw@queue.example.org']

- id: email-spelled-out
  type: EMAIL
  pattern: '(?i)\b[a-z0-9][\w.+-]*(?: ?[\[(]at[\])] ?[\w-]+(?:(?: ?[\[(]dot[\])] ?|\.)[a-z]{2,})+|(?: dot \w+)* at [\w-]+(?: dot [a-z]{2,})+| ?@ [\w-]+\.[a-z]{2,}| @[\w-]+\.[a-z]{2,}|(?: at |@| )?(?:gmail|yahoo|hotmail|outlook|icloud) ?com)\b'
  prose_only: true
  examples:
    match: ['write to «ines dot roth at example dot org»', '«ines[at]example.org»', 'it is «ines77 gmail com»']
    ignore: ['meet at the museum', 'I use gmail']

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
  pattern: '\(0\d{1,4}\) ?\d{2,4}[ -]?\d{3,5}\b|\b0[1-9]\d{9,10}\b|\b0[1-9]\d{1,3} \d{6,8}\b|\b\d{10}x\d{3,5}\b|\b0[1-9]\d{0,3}(?:-\d{2,4}-\d{4}| \d{3,4} \d{4})\b|\b0[1-9](?:[ .]\d\d){4}\b'
  standalone: true
  check: phone
  examples:
    match: ['ring «020 7946 0123»', '«09876 543210»', '«(0351) 48213»', '«０３－１２３４－５６７８»です', '«06 12 34 56 78»']
    ignore: ['on 03-11-2026', '081109 203615 148']

- id: phone-in-prose
  type: PHONE
  pattern: '\b(?:1[3-9]\d(?:[ -]?\d{4}){2}|[6-9]\d{4}[ -]\d{5}|0[1-9]\d{1,3}[ /-]?\d{6,8}|\d{3} \d{3} \d{4}|\d\d \d{4} \d{4})\b'
  standalone: true
  prose_only: true
  examples:
    match: ['请打«13912345678»找我', 'try «98765 43210»', 'unter «0171 2345678»']
    ignore: ['at 1761049328715']

- id: phone-addressed
  type: PHONE
  pattern: '(?i)\b(?:sen[dt]\w*|deliver\w*|messages?|texts?|call\w*|notif\w+|reminder|code|alert|dial\w*|connected) (?:\w+ ){0,2}(?:to|from) (\d{10,12})\b|\b(?:call(?:ed)?|ring(?:ing)?|text(?:ing)?|contact(?:ed|ing)?|(?:customer|contact|new|invalid|verified|blocked) number):? (\d{10,12})\b'
  standalone: true
  examples:
    match: ['reminder sent to «4155550132»', 'could not call «9876543210»']
    ignore: ['moved to 4155550132']

- id: phone-named
  type: PHONE
  pattern: '(?:\(\d{1,5}\) ?|\b\d)(?:[ ./-]?(?:\(\d{1,5}\) ?)?\d){5,14}(?: ?(?:x|ext\.? ?)\d{1,6})?\b'
  not_after: '(?i)\b(?:id|status|took|bytes|order|ticket|duration|size|in|lag|offset|carrier code|error code)[ =:#]+'
  near: [phone, phones, telephone, tel, mobile, cell, cellphone, landline, fax, sms, whatsapp, msisdn, caller, callback,
         call me, call back, calling, dial, dialed, dialing, texted, voicemail, otp sent, code sent, contact number,
         my number, reach me, telefon, telefonnummer, rufnummer, handy, handynummer, telefono, teléfono, celular,
         móvil, tfno, tlf, 電話, 携帯, 連絡先, 电话, 手机, 短信]
  standalone: true
  check: phone
  examples:
    match: ['SMS to «4155550132» bounced', 'Handy: «0171/2345678»', '手机号«13912345678»']
    ignore: ['wrote 4155550132 bytes', 'phone changed 2026-11-03', 'sms id 41555501']

- id: ipv4
  type: IP
  pattern: '(?:^|[^\d.A-Za-z]|[A-Za-z]\.)((?:(?:25[0-5]|2[0-4]\d|[01]?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|[01]?\d?\d))(?:$|[^\d.]|\.$|\.\D|\.\d{4,5}(?:$|[^\d.]))'
  not_after: '(?i:\b(?:version|ver|release|build|firmware|rv))[ :="]{1,3}|(?i:(?:up|down)grad\w+ (?:\S+ )?from (?:[\d.]+ to )?)|~|[ "(][A-Z][A-Za-z]*[a-z]/'
  check: ipv4
  examples:
    match: ['from «203.0.113.7»:443', 'peer db-2/«10.0.0.12».', 'IPは«192.168.1.20»です']
    ignore: ['127.0.0.1', 'listening on 0.0.0.0', 'Gecko) Chrome/120.0.0.0', 'version 1.2.3.4', 'upgraded from 7.5.1.3 to 7.5.2.1', '1.3.6.1.4.1', '1.2.3.400']

- id: ipv6
  type: IP
  pattern: '(?i)(?:^|[^\w:.]|[g-z]:)((?:(?:[0-9a-f]{1,4}:){7}|(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4})*)?::)[0-9a-f:.]*)(?:$|[^\w:.])'
  check: ipv6
  examples:
    match: ['[«2001:db8::8a2e:370:7334»]:443', 'client=«::ffff:198.51.100.7» ok', '«fe80::1»%eth0']
    ignore: ['::1', 'cache::face::add', 'a face::add call', '12:30:45']

- id: mac
  type: MAC
  pattern: '(?i)\b(?:[0-9a-f]{2}(?::[0-9a-f]{2}){5}|[0-9a-f]{2}(?:-[0-9a-f]{2}){5}|[0-9a-f]{4}\.[0-9a-f]{4}\.[0-9a-f]{4})\b'
  not_after: '(?i)\b[0-9a-f]{2}[:-]'
  standalone: true
  examples:
    match: ['lease for «3c:22:fb:0a:91:7e»', '«3C-22-FB-0A-91-7E»']
    ignore: ['11:22:33:44:55:66:77:88']

- id: profile-url
  type: URL
  pattern: '(?i)\b(?:https?://)?(?:www\.)?(?:linkedin\.com/in/|(?:facebook|instagram|twitter)\.com/|tiktok\.com/@|t\.me/)[\w.-]*\w'
  examples:
    match: ['see «https://www.linkedin.com/in/ines-roth».']
    ignore: ['https://www.linkedin.com/']
