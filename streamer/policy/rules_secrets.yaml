# Passwords, tokens and keys. Values under a telling name, such as `password=…`, are found by that name.
- id: url-password
  type: SECRET
  pattern: '://[^\s/:@]*:([^\s/]+)@[\w\[]'
  examples:
    match: ['redis://app:«s3cr@t»@cache:6379/0']
    ignore: ['https://example.org:8443/a@b']

- id: http-authorization
  type: SECRET
  pattern: '(?:\b(?:[Bb]earer|BEARER)|(?i:authorization)\W{1,5}(?i:basic|token|digest|apikey|negotiate)) +([\w.~+/-]{5,}[\w~+/-]=*)'
  check: not_a_word
  examples:
    match: ['Bearer «k3Jx9-Qw.7z» refused', 'Authorization: Basic «dXNlcjpwdw==»']
    ignore: ['Bearer authentication failed']

- id: cookie-header
  type: SECRET
  pattern: '(?i)\bcookie["'']?: *["'']?([\w.-]+=[^\s;"'']+(?:; ?[\w.-]+=[^\s;"'']+)*)|\b(?:jsessionid|phpsessid|sessionid|connect\.sid)=([\w.%:-]{8,})'
  examples:
    match: ['Cookie: «sid=8f3a; theme=dark» sent', '/cart;jsessionid=«A1B2C3D4E5»']

- id: jwt
  type: SECRET
  pattern: '\beyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]*)*[\w-]'
  examples:
    match: ['«eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln».']

- id: pem-private-key
  type: SECRET
  pattern: '-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn])*((?:[^-]|-[^-])*[^\s-])'
  examples:
    match: ["-----BEGIN PRIVATE KEY-----\n«bm90IGEga2V5\nYXQgYWxs»\n-----END PRIVATE KEY-----"]
    ignore: ["-----BEGIN CERTIFICATE-----\nbm90\n-----END CERTIFICATE-----"]

- id: vendor-key
  type: SECRET
  pattern: '\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|sk-|AIza|ya29\.|GOCSPX-|npm_|pypi-|hf_|shp(?:at|ss|ca)_|dop_v1_|dckr_pat_|hvs\.|sq0(?:atp|csp)-)[\w-]{16,}|SG\.[\w-]{16,}\.[\w-]{16,}|(?:SK|key-)[0-9a-f]{32}|\d{8,10}:AA[\w-]{30,})'
  check: not_a_word
  examples:
    match: ['using «AKIAIOSFODNN7EXAMPLE»', '«sk-example0example0example»']
    ignore: ['sk-learn-compatible-estimator']

- id: webhook
  type: SECRET
  pattern: '(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{16,})'
  examples:
    match: ['https://hooks.slack.com/services/«T000/B000/example0»']

- id: password-hash
  type: SECRET
  pattern: '\$(?:2[aby]|argon2(?:id|i|d)|[156y])\$[\w./$=,+]{20,}'
  examples:
    match: ['hash «$2b$12$exampleexampleexample0»']

- id: password-in-sentence
  type: SECRET
  pattern: '(?i)(?:\b(?:password|passwd|passcode|passphrase|passwort|kennwort|contraseña|pwd)(?: +(?:is|was|to|ist|lautet|es|of|should be))? +|パスワード[はが]|密码[是为])["''「]?([!#-&(-~]*[0-9A-Za-z!#$%*@])'
  check: not_a_word
  examples:
    match: ['my password is «Blue-Kite-9», thanks', 'パスワードは«sakura22»です']
    ignore: ['Failed password for root', 'the password is wrong']

- id: password-of-words
  type: SECRET
  pattern: '(?i)\b(?:my|the|new|your) (?:password|passcode|passphrase) is:? +["'']?([a-z]+(?: [a-z]+){0,4}?)["'']?(?: *(?:$|[\n.,!?])| (?:and|but|please|thanks|can|could)\b)'
  check: not_a_remark
  examples:
    match: ['my password is «sunshine» and it fails', 'the passphrase is «purple monkey dishwasher».']
    ignore: ['my password is not working', 'the password is incorrect.', 'your password is about to expire']

- id: token-in-sentence
  type: SECRET
  pattern: '(?i)\b(?:api[ _-]?key|(?:access|secret|license) key|token|secret)(?: +is)? +["'']?([\w.+/-]{15,}[\w+/]=*)'
  check: not_a_word
  examples:
    match: ['invalid API key «9fK2mQ7xLp04ZtBv8»']
    ignore: ['token bucket refilled', 'token refresh_interval_seconds']

- id: command-line-password
  type: SECRET
  pattern: '--(?:password|passwd|token|secret|api-key) +["'']?([^\s"''-][^\s"'']*)|\bcurl [^\n]*?(?:-u|--user) +["'']?[^\s:]+:([^\s"'']+)|\bmysql\w* [^\n]*? -p([^\s"'']+)|(?i:identified by|password) +''([^''\n]+)'''
  examples:
    match: ['run --password «hunter» now', 'curl -u app:«hunter» x', "IDENTIFIED BY '«hunter»'"]

- id: pin
  type: SECRET
  pattern: '(?i)(?:\b(?:pin|otp|cvv|cvc|passcode|tan|nip|(?:verification|security|one-time|access|2fa|login) code)(?: (?:number|code))?(?: +(?:is|was|ist|lautet|es))?|暗証番号|認証コード|確認コード|验证码)[は是为 :#]*(\d{3,8})\b'
  examples:
    match: ['my PIN is «4821»', '验证码是«482193»']
    ignore: ['gpio pin 17']
