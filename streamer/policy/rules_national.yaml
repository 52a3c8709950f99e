# National and vehicle ids. A shape that counters and codes share needs a nearby word.
- id: us-ssn
  type: ID
  pattern: '\b\d{3}-\d\d-\d{4}\b'
  standalone: true
  examples:
    match: ['«219-09-9999»']
    ignore: ['part A-219-09-9999']

- id: us-tax-id-named
  type: ID
  pattern: '\b(?:\d{3}[ .]?\d\d[ .]?\d{4}|\d\d-\d{7})\b'
  near: [ssn, social security, itin, tin, ein, taxpayer, tax id]
  standalone: true
  examples:
    match: ['my ssn is «219 09 9999»', 'EIN «12-3456789»']
    ignore: ['offset 219099999']

- id: us-ein
  type: ID
  pattern: '\b\d\d-\d{7}\b'
  standalone: true
  prose_only: true
  examples:
    match: ['«12-3456789»']

- id: ssn-last-digits
  type: ID
  pattern: '(?:^|[^\d:.$-])(\d{4})(?:$|[.!,]? ?$|[.!,]? [^\d])'
  near: [ssn, social security number, your social, my social, last four, last 4]
  prose_only: true
  examples:
    match: ['ssn ends «4650».']
    ignore: ['room 4650']

- id: in-aadhaar
  type: ID
  pattern: '\b[2-9]\d{3}[ -]\d{4}[ -]\d{4}\b'
  not_after: '\d '
  check: aadhaar
  standalone: true
  examples:
    match: ['«2341 2341 2346»']
    ignore: ['2341 2341 2347']

- id: in-pan
  type: ID
  pattern: '\b(?:\d\d)?[A-Z]{3}[ABCFGHJLPT][A-Z]\d{4}[A-Z](?:\dZ[0-9A-Z])?\b'
  examples:
    match: ['PAN «ACUPA7085R»', '«27AAPFU0939F1ZV»']
    ignore: ['ERROR1234']

- id: twelve-digits-named
  type: ID
  pattern: '\b\d{4}[ -]?\d{4}[ -]?\d{4}\b'
  near: [aadhaar, aadhar, uidai, uan, my number, आधार, マイナンバー, 個人番号, 免許]
  standalone: true
  examples:
    match: ['aadhaar «234123412347»', 'マイナンバーは«1234 5678 9018»です']
    ignore: ['read 234123412347 bytes']

- id: jp-my-number
  type: ID
  pattern: '\b\d{4}[ -]\d{4}[ -]\d{4}\b'
  not_after: '\d '
  check: my_number
  standalone: true
  prose_only: true
  examples:
    match: ['«6214 9832 0257»']
    ignore: ['6214 9832 0258']

- id: de-tax-id
  type: ID
  pattern: '\b[1-9]\d ?\d{3} ?\d{3} ?\d{3}\b'
  check: german_tax_id
  standalone: true
  prose_only: true
  examples:
    match: ['«36 574 261 809»']
    ignore: ['36 574 261 890']

- id: de-tax-named
  type: ID
  pattern: '\b(?:\d\d ?\d{3} ?\d{3} ?\d{3}|\d{2,3}/\d{3,4}/\d{4,5})\b'
  near: [steuer id, steuernummer, steueridentifikationsnummer, identifikationsnummer, idnr, tax id, nss, imss]
  examples:
    match: ['Steuer-ID «36574261809»', 'Steuernummer «181/815/08155»']

- id: de-pension
  type: ID
  pattern: '\b\d\d ?[0-3]\d[01]\d{3} ?[A-Z] ?\d\d ?\d\b'
  examples:
    match: ['«15 070649 C 103»']

- id: mx-curp
  type: ID
  pattern: '(?i)\b[A-Z]{4}\d{6}[HMX][A-Z]{5}[0-9A-Z]\d\b'
  examples:
    match: ['CURP «BOXW310820HNERXN09»']

- id: mx-rfc
  type: ID
  pattern: '\b[A-Z&]{4}-?\d\d(?:0[1-9]|1[0-2])[0-3]\d-?[A-Z][0-9A-Z][0-9A]\b'
  examples:
    match: ['«GODE561231GR8»']
    ignore: ['TASK-260101-001']

- id: cn-resident-id
  type: ID
  pattern: '\b[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]\b'
  standalone: true
  examples:
    match: ['身份证«11010519491231002X»已验证']
    ignore: ['176104932871500000']

- id: document-named
  type: ID
  pattern: '(?i)\b(?:[a-z]{1,6}-?\d[a-z0-9]{4,13}(?:-\d+)*|\d{7,12}[a-z]?)\b'
  near: [passport, driver license, drivers license, "driver's license", driving licence, voter id, national id, pan card,
         reisepass, passnummer, personalausweis, ausweisnummer, führerschein, versichertennummer, pasaporte, dni, nie,
         curp, ine, パスポート, 旅券, 护照, 驾驶证]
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
  pattern: '\b(?:[A-ZÄÖÜ]{1,3}[ -]{0,2}(?:[A-Z]{1,2}[ -]?)?\d{2,4}(?:[ -]?[A-Z]{1,3}\b)?(?:[ -]?\d{1,4})?|\d{1,3}[ -]?[A-Z]{2,3}[ -]?\d{0,4})\b'
  near: [plate, plates, vehicle number, vehicle registration, registration number, kennzeichen, nummernschild, placa,
         placas, matrícula]
  examples:
    match: ['plate «7ABC123»', 'Kennzeichen «M-AB 1234»', 'placas «ABC-123-D»']
    ignore: ['error HTTP 404']

- id: plate-distinctive
  type: ID
  pattern: '\b(?:AP|AS|BR|CH|DL|GA|GJ|HR|JH|KA|KL|MH|MP|OD|PB|RJ|TN|TS|UK|UP|WB)[ -]?\d\d[ -]?[A-Z]{1,3}[ -]?\d{4}\b|[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z][· -]?[A-Z0-9]{2,3}\d\d[A-Z0-9]\b|[一-鿿]{2} ?\d{3} ?[あ-ん] ?\d\d?-\d\d\b'
  examples:
    match: ['«MH 12 AB 1234»', '车牌«京A12345»', '«品川 300 あ 12-34»']
