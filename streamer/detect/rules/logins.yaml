# User names and people's names in the places where systems put them.
- id: home-folder
  type: USERNAME
  keywords: [/home/, users, /~, settings, /var/]
  forms:
    - ['(?:^|[^\w.}-]|/var|/export|/usr|/mnt/\w)/(?:home|Users)/([\wÀ-ɏ][\wÀ-ɏ.-]*)', 'wrote /home/«iroth»/a.csv']
    - ['/~([\wÀ-ɏ][\wÀ-ɏ.-]*)', 'https://example.org/~«ines.roth»']
    - ['(?i):\\+(?:users|documents and settings)\\+(?:([^\\/:"\n]{1,40})\\|([\w.-]+))', 'C:\Users\«Ines Roth»\AppData']
    - ['/var/(?:spool/)?(?:mail|cron(?:/crontabs)?)/([\w.-]+)', 'wrote /var/mail/«iroth»']
  ignore: ['/home/ubuntu/app', 'GET example.org/home/index.html', '/Users/Shared/x']
  check: login

- id: user-in-url
  type: USERNAME
  keywords: [/user, /profile, /members/, /people/, /u/]
  pattern: '/(?:users?|profiles?|members|people|u)/([A-Za-z][A-Za-z._-]*[A-Za-z]\d{0,4})(?:$|[/?#\s"])'
  check: login
  uncommon: true
  examples:
    match: ['GET /api/users/«ines.roth»/orders']
    ignore: ['GET /api/users/me', '/users/4711/orders', '/users/search?q=1', '/user/index.php']

- id: user-in-directory
  type: USERNAME
  keywords: ['arn:', uid=, name=, cn=, '\', '@']
  forms:
    - ['\barn:[\w-]+:(?:iam|sts)::[\w*-]*:(?:u2f/)?(?:user|mfa|federated-user)/(?:[\w.-]+/)??([\w.+=-]+)(?:$|[^\w.+=@/-]|/default)', 'arn:aws:iam::111122223333:user/staff/«iroth»']
    - ['(?i)\b(?:uid|samaccountname)=([^\s,=]+), ?(?:ou|dc|cn|o)=', 'bind uid=«iroth»,ou=staff,dc=example']
    - ['(?i)\bcn=([^,=]{1,60}), ?(?:(?:ou|cn)=[^,=]+, ?)*(?:ou|cn)=[^,=]*(?:users|people|staff|employees|accounts)', 'CN=«iroth»,OU=Sales,OU=Users,DC=example']
    - ['(?:^|[\s"''(\[=:,<>])[A-Z][A-Z0-9-]{1,14}\\{1,2}([A-Za-z][\w.-]*\w)(?:$|[\s"'')\],;<:|]|\.$|\. )', 'mounted for CORP\«iroth» on FS02']
    - ['(?:^|,)[a-z][a-z0-9.-]{1,30}\\([a-z][\w.-]*\w)(?:$|,)', 'corp\«iroth»']
    - ['\]\\\[([\w.-]+)\]', 'user [CORP]\[«iroth»] at']
    - ['\b([a-z][\w.-]*)@[A-Z][A-Z0-9-]+(?:$|[\s"'')\],;])', 'ticket for «iroth»@CORP issued']
  ignore: ['HKLM\Software\Shop', 'NT AUTHORITY\SYSTEM', 'CN=web.example.org,O=Shop',
           'CORP\FS02$']
  not_after: '(?:BUILTIN|AUTHORITY|SERVICE|APPPOOL|HK[A-Z]{1,2}|HKEY\w+)\\+'
  check: login

- id: user-at-host
  type: USERNAME
  forms:
    - ['(?:^|[\s"''(<\[=:])([A-Za-z][\w.-]*)@(?:\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}\b|localhost\b|\[)', 'Connect «iroth»@10.4.0.12 on shop']
    - ['(?:^|\s):([A-Za-z][\w|^-]*)!~?[\w.-]+@', ':«iroth»!~ines@host PRIVMSG']
    - ['''([A-Za-z][\w.-]*)''@''', "refused for '«iroth»'@'db'"]
    - ['\b(?:ssh|scp|sftp|rsync) (?:[^\s@]+ )*?([a-z][\w.-]*)@[\w-]+', 'ssh -p 22 «iroth»@bastion']
    - ['(?:^|[\s\[])([a-z][\w.-]*)@[\w.-]+[: ]~[^\s$]*\]?[$#]', '«iroth»@laptop:~/src$ ls']
    - ['(?:^|[\s:])([a-z][\w.-]*)@[a-z]\w*:?(?:\[\d+\]:?)? ?(?:LOG|FATAL|ERROR|DETAIL|STATEMENT|WARNING):', '[147] «iroth»@shop FATAL:']
    - ['\b[a-z-]+\(([A-Za-z][\w.-]*),\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}\b', 'ldap(«iroth»,10.4.0.12): unknown']
    - ['\b(?:from|to|orig_to|sender)=<([A-Za-z][\w.-]*)>', 'uid=1003 from=<«iroth»>']
    - ['^\S+(?: \S+){1,2} ([^\s-]\S*) \[\d\d/\w{3}/\d{4}:\d\d:\d\d:\d\d [+-]\d{4}\] "', '203.0.113.7 - «iroth» [10/Oct/2026:13:55:36 +0000] "GET /"']
    - ['\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3} - ([A-Za-z][\w.-]*) (?:- )?\[?\d{2,4}[/-]', '203.0.113.7 - «iroth» 2026-10-10 "GET /"']
    - ['^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d .* [A-Z]{3,8} /\S* \S+ \d{2,5} ([A-Za-z][\w.\\-]*) [\da-f]+[.:]', '2026-11-03 08:19:33 10.1.1.1 GET /a - 443 «iroth» 10.2.2.2']
    - ['\b[A-Z]{3,4}_[A-Z_]+/\d{3} \d+ [A-Z]+ \S+ ([A-Za-z][\w.\\-]*) [A-Z_]+/', 'TCP_MISS/200 512 GET http://example.org/ «iroth» DIRECT/10.2.2.2']
  ignore: ['root@10.4.0.12', '203.0.113.7 - - [10/Oct/2026:13:55:36 +0000] "GET /"']
  check: login

- id: user-in-auth-log
  type: USERNAME
  keywords: ['{{user}}', username, cmd, reload, edit, replace, upload, download, delete, su, sudo, accepted, failed,
             postponed, tty=, pwd=, command, incorrect, password, log, logon, logged*, sign*, auth*, access, credentials]
  forms:
    - ['(?i){{user}}(?: ?name| id| input)?(?: is)?:? +(?:""?|[''`‘“«])([\w.\\$-][\w.\\$'' -]{0,38}?)["''`’”»](?:$|\W)', 'wrong code for user `«iroth»` on']
    - ['(?i)\b(?:invalid|illegal|unknown|for|authenticating|from|as|by) user +([\w.\\$-]*[\w$]) +(?:from|on|at|by|via|\d+\.|\()', 'Invalid user «mark» from']
    - ['(?i)\b(?:invalid|illegal|unknown|nonexistent|no such) user(?: ?name)? +([\w.\\$-]*[\w$]) ?(?:$|[,:;\[\]]|\.$|\. |- )', 'no such user «mark»']
    - ['(?i)\b(?:failed|failure|denied|opened|closed|password|login) for user +([\w.\\$-]*[\w$]) ?(?:$|[,:;\[\]]|\.$|\. |- )', 'closed for user «mark»']
    - ['(?i)(?:\d of|\bstarted by) user +([\w.\\$-]*[\w$])\.?$', 'New session 5 of user «mark».']
    - ['(?i)\b(?:log ?[io]n|auth\w*|password)(?: \w+){0,2} (?:for|as) +([\w.\\-]*\w) +(?:from \S*\d|\(?\[?\d+\.\d+\.|: )', 'auth failed for «mark» from 10.0.0.1']
    - ['(?i)\buser +([\w.-]*\w) +(?:logged|signed|(?:dis)?connected from|not found|not allowed|from \S*\d|locked out)', 'user «mark» logged out']
    - ['(?:^|[^$\w])USER ([\w.-]*\w)(?:: | \(|$)', 'USER «mark» (Login failed)']
    - ['\(([a-z][\w.-]*)\) (?:CMD|RELOAD|BEGIN EDIT|END EDIT|REPLACE) \(', 'CRON[9]: («mark») CMD (backup)']
    - ['\bsu(?: \w+''? failed)? for ([a-z][\w.-]*) (?:by|on) ', 'FAILED su for «mark» by root']
    - ['\[([a-z][\w.-]*)\] (?:OK |FAIL )(?:LOGIN|UPLOAD|DOWNLOAD|DELETE)', '[«mark»] OK LOGIN: Client']
    - ['\b(?:Accepted|Failed|Postponed) (?:password|publickey|none|gssapi\S*|keyboard-interactive\S*) for ([\w.\\$-]*[\w$]) ', 'Accepted publickey for «mark» from']
    - ['\bsession opened for user \S+ by ([\w.-]+)', 'session opened for user root by «mark»(uid=0)']
    - ['(?:^ *|\b(?:sudo|su)(?:\[\d+\])?: +)([a-z][\w.-]*) : (?:TTY=|PWD=|user NOT|command|\d+ incorrect|a password)', 'sudo: «mark» : TTY=pts/0']
    - ['(?i)\b(?:log(?:ged)? ?[io]n|sign(?:ed)?[ -]in|auth\w*|password|access|credentials)\b(?: \w+){0,3} (?:for|as|by|of) +[''"`\[(<]([\w.\\$-]{1,40})[''"`\])>]', 'invalid password for "«mark»"']
  ignore: ['Failed password for root from', 'waiting for user input', 'sudo: pam_unix(sudo:session)']
  check: login

- id: user-acting
  type: USERNAME
  keywords: [user, username, account, log, login, logon, logs, logged*, sign*, auth*, password, credentials, assumed-role,
             denied, failed, refused, rejected, accepted, granted]
  forms:
    - ['(?i)(?:^|[^\w./$-])user(?: ?name)? +([a-z_][\w.\\$-]*[\w$])(?:$|[,;:)\]"]|\.$|\. | [^a-z])', 'closed for user «iroth»']
    - ['(?i)(?:^|[^\w./$-])user(?: ?name)? +([a-z_][\w.\\$-]*[\w$]) (?:from|on|at|to|in|with|by|via|for|is|was|has|does|did|not|can|could|details|\w+ed)\b', 'user «iroth» was locked']
    - ['(?i)(?:^|[^\w./$-])user(?: ?name)? +([a-z]+[._][a-z][\w.]*\w|[a-z]{2,}\d{1,4}[a-z]*)(?:$|\s)', 'gave user «ines.roth» access']
    - ['\b(?:for|by|as) +([a-z][\w.-]*[a-z]\d{0,4}) +(?:from +\[?|[\[(])\d{1,3}\.\d{1,3}\.\d{1,3}\.\d', 'access denied for «iroth» from 10.0.0.1']
    - ['(?i)\b(?:log ?[io]n|auth\w*) (?:failed|failure|success\w*|ok|attempt): +[\[(<''"]?([a-z][\w.-]*\w)(?:$|[\])>''",]| from| \(?\d)', 'Login failed: «iroth»']
    - ['(?i)(?:^|[:\]] |- )([a-z][\w.-]*\w) (?:has |failed to |successfully )?(?:log(?:ged|s)?|sign(?:ed|s)?) (?:in|out|on|off)\b', '«iroth» has logged out']
    - ['(?i)\b(?:authenticated|to (?:log ?in|authenticate)|logged in:|credentials for) +([a-z][\w.-]*\w)(?:$|\.$| from| \(|,)', 'Authenticated «iroth» from']
    - ['(?i)\blogin\b[^\n,;]{0,30} (?:for|by) ([a-z][\w.-]*\w)(?:$|,)', 'FAILED LOGIN 1 FROM tty1 FOR «iroth», retry']
    - ['(?i)\blogin (?:ok|incorrect)[^\n:]{0,30}: \[([a-z][\w.-]*\w)[\]/]', 'Login OK: [«iroth»] (from']
    - ['(?i)\buser(?: ?name)? +[\[(<]([A-Za-z][\w.-]*)[\])>]', 'user [«iroth»] locked']
    - ['(?i)\baccount +([a-z][\w.-]*\w):? +(?:log|sign|auth|(?:dis)?connect|not|changed|does|locked|failed|has|was|is|attempt|denied|unknown)', 'account «iroth» locked']
    - ['(?i)\b(?:log(?:ged)? ?[io]n|sign(?:ed)?[ -]in|auth\w*|password)(?: \w+){0,2} (?:for|as) +([A-Za-z][\w.-]*\w)(?:$|[^\w@./-]|\.$|\. )', 'Bad password for «iroth» (10.0.0.1)']
    - ['\barn:[\w-]+:sts::[\w*-]*:assumed-role/[\w.+=,@-]+/([A-Za-z]+(?:[._-][A-Za-z]+)?\d{0,4})(?:$|[^\w.@-])', 'arn:aws:sts::111122223333:assumed-role/Dev/«iroth»']
  ignore: ['assumed-role/Dev/i-0a1b2c3d4e5f', 'user has logged out', 'for user authentication']
  check: login
  uncommon: true

- id: user-in-command
  type: USERNAME
  keywords: [useradd, userdel, usermod, adduser, deluser, passwd, htpasswd, chpasswd, chage, chown, net, su, sudo, role,
             sqlplus, oracle, smbclient, '@tcp(', '-user', create user, alter user, duser, samaccountname, 'fix.']
  forms:
    - ['\|553=([^|]+)\|', '8=FIX.4.4|35=A|553=«iroth»|10=1|']
    - ['\b(?:user(?:add|del|mod)|(?:add|del)user|passwd|chage) (?:-\S+ (?:"[^"]*" |[^\s-]\S* )?)*([a-z][\w.-]*)(?:$|[;"''&|]| [;&|])', 'useradd -m -s /bin/sh «iroth»']
    - ['\b(?:chown(?: -\w+)*|su -l?|sudo -i?u|htpasswd(?: -\w+)+ \S+) ([a-z][\w.-]*)(?:$|[: "''])', 'chown -R «iroth»:staff /srv']
    - ['(?i)(?:\bnet1?(?:\.exe)? user|\s--?(?:user|username|samaccountname)) ([a-z][\w.-]*)(?:$|[ "''])', 'net user «iroth» /add']
    - ['(?i)\b(?:create|alter) (?:user|role) "?([a-z]\w*)"? (?:\w+ ){0,3}password\b', 'ALTER ROLE «iroth» WITH PASSWORD']
    - ['(?:\bsqlplus(?: -\w+)* |:oracle:\w+:)([A-Za-z]\w*)/', 'sqlplus «iroth»/x@shop']
    - ['(?: -U ([A-Za-z][\w.-]*)%|-Duser\.name=([A-Za-z][\w.-]*))', 'smbclient -U «iroth»%x']
    - ['(?:^|[\s"''=])([A-Za-z][\w.-]*):\S+?(?:@tcp\(|["'']? ?\| ?(?:sudo )?chpasswd)', 'open «iroth»:x@tcp(db:3306)/shop']
  ignore: ['chown root:root /srv']
  check: login
  uncommon: true

- id: user-in-listing
  type: USERNAME
  forms:
    - ['(?:^|\s)[-dl][-r][-w][-xsS][-r][-w][-xsS][-r][-w][-xtT][.+@]? +\d+ ([a-z][\w.-]*) ', '-rw-r--r-- 1 «iroth» staff 12']
    - ['(?m)^([a-z][\w.-]*) +\d+ +\d+\.\d +\d+\.\d +\d+ +\d+ [?pt]', '«iroth»  4121  0.0  0.1  21448  5120 pts/0']
    - ['(?m)^([a-z][\w.-]*):(?:x:\d+:\d+:|!?\$\w+\$)', '«iroth»:x:1001:1001::']
  ignore: ['drwxr-xr-x 2 root root 4096']
  check: login
  uncommon: true

- id: name-on-card-stripe
  type: PERSON
  keywords: ['^']
  pattern: '\bB\d{13,19}\^([A-Z][A-Z .''-]*/[A-Z .''-]*[A-Z])'
  examples:
    match: ['%B4111111111111111^«ROTH/INES»^2912']

- id: mention
  type: USERNAME
  keywords: ['<@']
  pattern: '<@([UW][A-Z0-9]{6,12})[>|]'
  examples:
    match: ['thanks <@«U04R7ZMM4QK»>']

- id: irc-speaker
  type: USERNAME
  keywords: ['<']
  pattern: '(?m)^\[?(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d(?::\d\d)?\]? <[@+ ]?([A-Za-z][\w|^-]*)> '
  check: login
  uncommon: true
  examples:
    match: ['[10:11] <«iroth»> thanks']
    ignore: ['from <iroth> ', '10:11:12 <debug> done']

- id: mentioned-id
  type: USERNAME
  pattern: '\b[UW]\d(?:[A-Z][0-9A-Z]{6,8}|\d[A-Z][0-9A-Z]{5,7}|\d{2,6}[A-Z][0-9A-Z]{4,6})\b'
  near: [user, author, sender, member, creator, inviter, owner]
  examples:
    match: ['author «U04R7ZMM4QK»']
    ignore: ['user U12345678']

- id: device-name
  type: PERSON
  keywords: [iphone*, ipad*, imac*, mac, macbook*, mbp, galaxy, pixel, watch, android, laptop, pc, phone, airpods]
  forms:
    - ['\b([A-Z][a-z]+)(?:[''’]s |s-|-s-|s_)(?i:iphone|ipad|imac|mac ?book|mbp|mac-|galaxy|pixel|apple[ -]watch)', 'to («Odile»s-MacBook-Pro) via']
    - ['\b([A-Z][a-z]+)(?:[''’]s |-s-)(?:Android|Laptop|PC|Phone|Watch|AirPods)\b', 'paired «Odile»’s AirPods']
    - ['\b([a-z]{3,})s-(?:iphone|ipad|imac|macbook|mbp)\b', 'host «odile»s-macbook.local']
    - ['\b(?:iPhone|iPad|iMac|MacBook(?:[ -](?:Pro|Air))?)[ -](?:de|von|van|di)[ -]([A-Z][a-zà-ÿ]+)', 'iPhone-de-«Odile»']
  ignore: ['Windows-PC']
  check: login

- id: spelled-out
  type: PERSON
  forms:
    - ['(?:^|[^\w-])([A-Za-z](?:-[A-Za-z]){3,40})(?:$|[^\w-])', 'that is «P-R-Z-Y-B».']
    - ['(?:^|[^\w.] ?|\w\w )([A-Z](?:,? [A-Z]){3,40})(?:$|[^\w])', 'spelled «R O T H»']
    - ['(?i)\b((?:[a-z](?:,? (?:as in|like|for)) [a-z]+,? (?:and |then )?)+[a-z],? (?:as in|like|for) [a-z]+(?:,? \d+)?)', 'it is «m as in Mary, k as in kilo, 77» at']
  ignore: ['an x-y plot', 'plan A or B', 'shape [N, C, H, W]']
  not_after: '[\[(](?:[A-Z],? )*'
  check: not_counting
  prose_only: true
