# Passwords, tokens and keys. Values under a telling name, such as `password=…`, are found by that name.
- id: url-password
  type: SECRET
  keywords: ['@']
  pattern: '://[^\s/:@]*:([^\s/]+)@[\w\[]'
  examples:
    match: ['redis://app:«s3cr@t»@cache:6379/0']
    ignore: ['https://example.org:8443/a@b']

- id: http-authorization
  type: SECRET
  keywords: [bearer, authorization]
  forms:
    - ['\b(?:[Bb]earer|BEARER) +([\w.~+/-]{5,}[\w~+/-]=*)', 'Bearer «k3Jx9-Qw.7z» refused']
    - ['(?i)\bauthorization\W{1,5}(?:basic|token|digest|apikey|negotiate|ntlm) +([\w.~+/-]{5,}[\w~+/-]=*)', 'Authorization: Basic «dXNlcjpwdw==»']
  ignore: ['Bearer authentication failed']
  check: not_a_word

- id: http-basic
  type: SECRET
  keywords: [basic]
  pattern: '(?i)\bbasic +([a-z0-9+/]{6,}={0,2})'
  check: user_and_password
  examples:
    match: ['sent Basic «aW5lczpwdw==»']
    ignore: ['basic OpenTelemetry setup', 'Basic dGV4dA==']

- id: protocol-password
  type: SECRET
  keywords: [auth, authenticate, pass]
  forms:
    - ['\bAUTH(?:ENTICATE)? (?:PLAIN|LOGIN|XOAUTH2) ([A-Za-z0-9+/]{8,}={0,2})(?:$|[\r\n"])', 'C: AUTH PLAIN «AGluZXMAcHc=»']
    - ['(?i)\] "auth" (?:"[^"]*" )?"([^"(][^"]*)"', '[0 db:51234] "AUTH" "default" "«walrus»"']
    - ['(?i:\bcommand|\bcmd|\bclient|\bC)(?:=|: "?|> )PASS ([^\s"<*]{4,})', 'command: PASS «walrus»']
  ignore: ['AUTH PLAIN LOGIN', 'AUTH LOGIN failed for relay', 'PASS TestLogin']

- id: reset-link
  type: SECRET
  keywords: [reset, magic, activate]
  pattern: '(?i)/(?:(?:password[_-]?)?reset(?:[_-]?password)?|magic[_-]?link|activate)/(?:\w{1,16}/)?([\w-]{20,})'
  check: not_a_word
  examples:
    match: ['https://example.org/reset/Mg/«c3k1z9-0a1b2c3d4e5f6a7b8c9d»']
    ignore: ['/reset/confirm-your-new-password']

- id: cookie-header
  type: SECRET
  keywords: [cookie, jsessionid, phpsessid, sessionid, connect.sid]
  forms:
    - ['(?i)\bcookie["'']?: *["'']?([\w.-]+=[^\s;"'']+(?:; ?[\w.-]+=[^\s;"'']+)*)', 'Cookie: «sid=8f3a; theme=dark» sent']
    - ['(?i)\b(?:jsessionid|phpsessid|connect\.sid)=([\w.%:-]{8,})', '/cart;jsessionid=«A1B2C3D4E5»']
    - ['[?&;]sessionid=([\w.%:-]{8,})', '/cart?sessionid=«A1B2C3D4E5»']

- id: jwt
  type: SECRET
  keywords: [eyj*]
  pattern: '\beyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]*)*[\w-]'
  examples:
    match: ['«eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln».']

- id: pem-private-key
  type: SECRET
  keywords: [private]
  forms:
    # Whole: all that stands between the two markers, if it starts as a key's body does.
    - - '-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn])*((?:[A-Za-z0-9+/]{12}|Proc-Type:|Version:|Comment:)(?:[^-]|-[^-])*[^\s-])\s*-----END'
      - "-----BEGIN PRIVATE KEY-----\n«bm90IGEga2V5\nYXQgYWxs»\n-----END PRIVATE KEY-----"
    # Cut short: the lines of base64 that follow.
    - - '-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn])*((?:[A-Za-z-]+: [\w,-]+(?:\s|\\[rn])+){0,2}(?:[A-Za-z0-9+/=]{24,}(?:\s|\\[rn])*)*[A-Za-z0-9+/=]{24,})'
      - "-----BEGIN PRIVATE KEY-----\n«bm90IGEga2V5IGF0IGFsbCwgbm8»\nretrying now"
  ignore: ["-----BEGIN CERTIFICATE-----\nbm90\n-----END CERTIFICATE-----", "expected -----BEGIN PRIVATE KEY-----\nretrying now"]

# A log puts its prefix before each line of a key, or makes a record of each. OpenSSH's lines are the longer ones.
- id: pem-line
  type: SECRET
  pattern: '(?:^| |[A-Z]:[\w.]*:)([A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6})?)\s*$'
  not_under: '(?i)\b(?:ids?|sha\d*|hash|digest|checksum|integrity|etag|signature|cursor|nonce|cert\w*|public)\b'
  check: base64
  examples:
    match: ['stdout F «Tm90IGEga2V5IGF0IGFsbCwgYnV0IGFzIGxvbmcgYXMgb25lIGxpbmUgb2YgaXQu»']
    ignore: ['built 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef']

# A key's last line is shorter, so it is known only by being all that its line says.
- id: pem-last-line
  type: SECRET
  not_under: '.'
  check: base64_end
  forms:
    - ['^([A-Za-z0-9+/]{11,}={0,2}|[A-Za-z0-9+/]{2,}==)\s*$', '«Tm90IGEga2V5Lg==»']
    - - '(?:\]:?|:\d\d(?:[.,]\d+)?Z?|std(?:out|err) F| [-|]|\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)(?::[\w.]*)?)\s*[ :]([A-Za-z0-9+/]{11,}={0,2}|[A-Za-z0-9+/]{2,}==)\s*$'
      - 'app[7]: «Tm90IGEga2V5Lg==»'
  ignore: ['INFO GetUserByIdQuery', 'INFO request Tm90IGEga2V5Lg==', '/usr/lib/X11/app']

- id: pem-last-line-in-field
  type: SECRET
  near: [log, line, message, msg, text, body]
  pattern: '^(?:line \d*: )?([A-Za-z0-9+/]{11,}={0,2}|[A-Za-z0-9+/]{2,}==)\s*$'
  check: base64_end
  examples:
    match: ['line 26: «Tm90IGEga2V5Lg==»']
    ignore: ['Tm90IGEga2V5Lg==']

- id: vendor-key
  type: SECRET
  keywords: [akia*, asia*, aiza*, gh*, glpat, npm, pypi, hf, dckr, xox*, xapp, ya29., gocspx, dop, hvs, sk*, rk, whsec, shp*,
             sq0, sg, key-, ':aa']
  forms:
    - ['\b(?:AKIA|ASIA)[A-Z0-9]{16}', 'using «AKIAIOSFODNN7EXAMPLE»']
    - ['\b(?:gh[pousr]_|github_pat_|glpat-|npm_|pypi-|hf_|dckr_pat_)[\w-]{16,}', '«npm_example0example0example»']
    - ['\b(?:xox[abeprs]-|xapp-|AIza|ya29\.|GOCSPX-|dop_v1_|hvs\.|sk-)[\w-]{16,}', '«sk-example0example0example»']
    - ['\b(?:[sr]k_(?:live|test)_|whsec_|shp(?:at|ss|ca)_|sq0(?:atp|csp)-)[\w-]{16,}', '«whsec_example0example0example»']
    - ['\bSG\.[\w-]{16,}\.[\w-]{16,}', '«SG.example0example0.example0example0»']
    - ['\b(?:SK|key-)[0-9a-f]{32}', '«key-0123456789abcdef0123456789abcdef»']
    - ['\b\d{8,10}:AA[\w-]{30,}', '«12345678:AAexample0example0example0example0»']
  ignore: ['sk-learn-compatible-estimator']
  check: not_a_word

- id: webhook
  type: SECRET
  keywords: [hooks]
  pattern: '(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{16,})'
  examples:
    match: ['https://hooks.slack.com/services/«T000/B000/example0»']

- id: password-hash
  type: SECRET
  keywords: ['$']
  pattern: '\$(?:2[aby]|argon2(?:id|i|d)|[156y])\$[\w./$=,+]{20,}'
  examples:
    match: ['hash «$2b$12$exampleexampleexample0»']

- id: password-in-sentence
  type: SECRET
  keywords: ['{{password}}']
  forms:
    - ['(?i){{password}}(?: +(?:{{is}}|to|of|should be)){0,2} +["''「]?([!#-&(-~]*[0-9A-Za-z!#$%*@])', 'my password is «Blue-Kite-9»<|im_end|>']
    - ['(?i){{password}}{{is}}["''「]?([!#-&(-~]*[0-9A-Za-z!#$%*@])', 'パスワードは«sakura22»です']
  ignore: ['Failed password for root', 'the password is wrong', 'password (attempt 2)', 'password /etc/shadow']
  check: password

- id: password-of-words
  type: SECRET
  keywords: [password, passcode, passphrase]
  pattern: '(?i)\b(?:my|the|new|your) (?:password|passcode|passphrase) is:? +["'']?([a-z]+(?: [a-z]+){0,4}?)["'']?(?: *(?:$|[\n.,!?])| (?:and|but|please|thanks|can|could)\b)'
  check: not_a_remark
  examples:
    match: ['my password is «sunshine» and it fails', 'the passphrase is «purple monkey dishwasher».']
    ignore: ['my password is not working', 'the password is incorrect.', 'your password is about to expire']

- id: token-in-sentence
  type: SECRET
  keywords: [key, apikey, token, secret]
  pattern: '(?i)\b(?:api[ _-]?key|(?:access|secret|license) key|token|secret)(?: +is)? +["'']?([\w.+/-]{15,}[\w+/]=*)'
  check: password
  examples:
    match: ['invalid API key «9fK2mQ7xLp04ZtBv8»']
    ignore: ['token bucket refilled', 'token refresh_interval_seconds']

- id: command-line-password
  type: SECRET
  keywords: [pass*, '*password', storepass, keypass, token, secret, api-key, curl, mysql*, mariadb*, 7z, rar, unrar, sshpass, signtool,
             mongo*, login, certutil, psexec*, redis-cli, identified]
  forms:
    - ['(?i)(?:^|\s)(?:--?|/)(?:(?:account|new|admin-?|db-?|user-?)?password|passwd|pass|passphrase|storepass|keypass|token|secret|api-key) +["'']?([^\s"''/<$-][^\s"'']*)', 'run --password «hunter» now']
    - ['\bcurl (?:\S+ ){0,20}?(?:-u|--user) +["'']?[^\s:]+:([^\s"'']+)', 'curl -u app:«hunter» x']
    - ['\b(?:mysql\w*|mariadb\w*|7za?|unrar|rar) (?:\S+ ){0,20}?-p([^\s"'']+)', 'mysql -u app -p«hunter» shop']
    - ['\b(?:sshpass|signtool|mongo\w*|login|certutil|psexec\w*)(?:\.exe)? (?:\S+ ){0,20}?[-/]p +["'']?([^\s"'']+)', 'sshpass -p «hunter» ssh bastion']
    - ['\bredis-cli (?:\S+ ){0,20}?-a +["'']?([^\s"'']+)', 'redis-cli -a «hunter» ping']
    - ['(?i)\b(?:identified by|password) +''([^''\n]+)''', "IDENTIFIED BY '«hunter»'"]
  ignore: ['mkdir -p /srv/app', 'ssh -p 22 bastion']

- id: password-by-position
  type: SECRET
  keywords: [net, sqlplus, oracle, smbclient, '@tcp(', chpasswd, htpasswd, sudo, securestring, ldap*, snmp*, secret, 'fix.']
  forms:
    - ['(?i)\bnet1?(?:\.exe)? user \S+ "?([^\s"/*][^\s"]*)"? /', 'net user iroth «hunter» /add']
    - ['(?:\bsqlplus(?: -\w+)* |:oracle:\w+:)\w+/([^\s@]+)', 'sqlplus app/«hunter»@shop']
    - [' -U [\w.\\-]+%([^\s"'']+)', 'smbclient -U app%«hunter»']
    - ['(?:^|[\s"''=])[\w.-]+:([^\s"'']+?)(?:@tcp\(|["'']? ?\| ?(?:sudo )?chpasswd)', 'app:«hunter»@tcp(db:3306)/shop']
    - ['\becho ["'']?([^\s"''$]+)["'']? ?\| ?sudo -S', 'echo «hunter» | sudo -S ls']
    - ['\bhtpasswd -\w*b\w* \S+ \S+ ["'']?([^\s"''$]+)', 'htpasswd -b users app «hunter»']
    - ['(?i)\bConvertTo-SecureString (?:-\w+ )*["'']([^"''$][^"'']*)["'']', 'ConvertTo-SecureString "«hunter»" -Force']
    - ['(?:\bldap[a-z]+ (?:\S+ ){0,20}?-w|\bsnmp[a-z]+ (?:\S+ ){0,20}?-c|\bsnmp-server community) ["'']?([^\s"''$]+)', 'ldapsearch -x -w «hunter» -b x']
    - ['\baws_secret_access_key ([\w/+]{20,})', 'set aws_secret_access_key «example0example0example0»']
    - ['\|(?:554|925)=([^|]+)\|', '8=FIX.4.4|35=A|554=«hunter»|10=1|']
  ignore: ['net user iroth /delete', 'echo done | sudo tee log']

- id: pin
  type: SECRET
  keywords: ['{{pin}}']
  pattern: '(?i){{pin}}(?: (?:{{number}}|code))?{{gap}}(\d{3,8})\b'
  examples:
    match: ['my PIN is «4821»', '验证码是«482193»']
    ignore: ['gpio pin 17']
