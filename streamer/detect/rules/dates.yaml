- id: birth-date
  type: BIRTH_DATE
  forms:
    - ['\b\d{4}[-/.]\d\d?[-/.]\d\d?\b', 'born «1985-03-14»']
    - ['\b\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)\b', '(dob «03/14/1985»)']
    - ['(?i)\b\d\d?(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?{{month}}\.?,?[ -](?:del? |năm )?\d{4}\b', 'born on «3 March 1985»']
    - ['(?i)\b{{month}}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}\b', 'born «March 3rd, 1985»']
    - ['\bdate\((\d{4}, \d\d?, \d\d?)\)', 'dob=datetime.date(«1985, 3, 14»)']
    - ['(?:\d{4}|(?:昭和|平成|令和)\d\d?)[年년] ?\d\d?[月월] ?\d\d?[日号일]', '生年月日は«1985年3月14日»です']
  ignore: ['deployed 2026-03-14']
  not_after: '(?i)\b(?:at|updated|changed|verified)[ =:]+'
  near: ['{{birth}}']

- id: numeric-date
  type: DATE
  pattern: '\b\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b'
  standalone: true
  prose_only: true
  examples:
    match: ['admitted «14/03/2019» with fever']
    ignore: ['v2.14.03.2019']
