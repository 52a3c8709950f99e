# Where a device is: on a network, or on the globe.
- id: ipv4
  type: IP
  pattern: '(?:^|[^\d.A-Za-z]|[A-Za-z]\.)((?:\d{1,3}\.){3}\d{1,3})(?:$|[^\d.]|\.$|\.\D|\.\d{2,5}(?:$|[^\d.]))'
  # A version, by the word before it or as a product's.
  not_after: '(?i:(?:version|\bver|release|build|firmware|\brv|\boid)(?: is)?[ :="]{1,3}|(?:up|down)grad\w+ (?:\S+ )?(?:from|to) (?:[\d.]+ to )?|\bsection |(?:installed|installing|collecting|downloading) (?:\S+ )*[\w.-]*[a-z](?:-|==))|[\d]~|(?:^|[ "(;])[A-Z][A-Za-z]*[a-z]/'
  not_before: '-\d{1,3}(?:\.[a-z]|[a-z+~])|\.(?:el\d|fc\d|jar|tar|rpm|deb|whl|Final|RELEASE)|-(?:SNAPSHOT|alpha|beta|(?:rc|cp|py)\d)'
  not_under: '(?i)(?:version|firmware|\bbuild|\brelease)[^.?!]*\??\s*$'
  check: ipv4
  examples:
    match: ['from «203.0.113.7»:443', 'peer db-2/«10.0.0.12».', 'IPは«192.168.1.20»です', 'IP «10.0.0.12».443 >']
    ignore: ['127.0.0.1', 'listening on 0.0.0.0', 'netmask 255.255.255.0', 'group 224.0.0.251', 'Chrome/120.0.0.0',
             'version 1.2.3.4', 'upgraded from 7.5.1.3 to 7.5.2.1', '1.3.6.1.4.1', '1.2.3.400', 'see section 4.2.1.3',
             'Successfully installed six-1.16.0 shapes-4.10.0.84', 'shapes-4.10.0.84-py3-none-any.whl']

- id: ipv4-in-host-name
  type: IP
  forms:
    - ['\bip-((?:\d{1,3}-){3}\d{1,3})\b', 'on ip-«10-84-213-57» now']
    - ['(?:^|[^\w.-]|[A-Za-z]\d?[-.]?)((?:\d{1,3}-){3}\d{1,3})(?:[.-][\w-]+)*\.[a-z][\w-]*\.[a-z]{2,}\b', 'c-«198-51-100-9».hsd.isp.example']
  ignore: ['backup-11-03-08-19.tar.gz', 'build 1-2-3-4']
  check: ipv4_host

- id: ipv6
  type: IP
  pattern: '(?i)(?:^|[^\w:.]|[g-z]:|v6:)((?:(?:[0-9a-f]{1,4}:){7}|(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){0,6})?::)[0-9a-f:.]{0,40})(?:$|[^\w:.])'
  check: ipv6
  examples:
    match: ['[«2001:db8::8a2e:370:7334»]:443', 'client=«::ffff:198.51.100.7» ok', '«fe80::1»%eth0', '[IPv6:«2001:DB8::7»]']
    ignore: ['::1', 'cache::face::add', 'a face::add call', '12:30:45', 'to ff02::fb']

- id: mac
  type: MAC
  forms:
    - ['(?i)\b[0-9a-f]{2}(?::[0-9a-f]{2}){5}\b', 'lease for «3c:22:fb:0a:91:7e»']
    - ['(?i)\b[0-9a-f]{2}(?:-[0-9a-f]{2}){5}\b', '«3C-22-FB-0A-91-7E»']
    - ['(?i)\b[0-9a-f]{4}\.[0-9a-f]{4}\.[0-9a-f]{4}\b', '«3c22.fb0a.917e»']
  ignore: ['11:22:33:44:55:66:77:88', 'ff:ff:ff:ff:ff:ff', '2026-11-03-08-19-33-12', '26-11-03-08-19-33']
  not_after: '(?i)\b[0-9a-f]{2}[:-]'
  check: mac
  standalone: true

- id: mac-in-frame  # netfilter writes an Ethernet header: two addresses and the type
  type: MAC
  pattern: '(?i)\b((?:[0-9a-f]{2}:){11}[0-9a-f]{2}):(?:08:0[06]|86:dd|81:00)\b'
  not_after: '(?i)\b[0-9a-f]{2}:'
  check: mac
  examples:
    match: ['MAC=«52:54:00:12:35:02:3c:22:fb:10:aa:41»:08:00 SRC']

- id: coordinates
  type: LOCATION
  forms:
    - ['(?:\bgeo:|/@|[?&](?:q|ll|center)=)(-?[1-8]?\d\.\d{4,15}, ?-?1?\d?\d\.\d{4,15})', 'maps.example/@«52.37091,4.89734»,17z']
    - ['(?i)\b(?:at|location|position|gps|coord\w*|lat\W?lo?ng?|near|pin)\W{1,4}?(-?[1-8]?\d\.\d{4,15}, ?-?1?\d?\d\.\d{4,15})\b', 'parked at «52.37091, -4.89734»']
    - ['\bPOINT ?\((-?1?\d?\d\.\d{4,15} -?[1-8]?\d\.\d{4,15})\)', 'POINT(«4.89734 52.37091»)']
    - [',(\d{4}\.\d{2,6}),[NS],\d{5}\.|,[NS],(\d{5}\.\d{2,6}),[EW],', '$GPGLL,«5222.255»,N,«00453.840»,E,']
    - ['\d\d?° ?\d\d?[''′] ?[\d.]{1,7}["″]? ?[NS],? ?\d{1,3}° ?\d\d?[''′] ?[\d.]{1,7}["″]? ?[EW]', '«52°22′15.3″N 4°53′50.4″E»']
  ignore: ['loss 0.41213, 0.39871', 'at 52.4, 4.9']

- id: coordinates-in-prose
  type: LOCATION
  pattern: '(?:^|[ (])(-?(?:[1-8]\d|[1-9])\.\d{4,15}, ?-?1?\d?\d\.\d{4,15})(?:$|[^\d,]|, ?[^\d -])'
  not_after: '\d,? ?'
  prose_only: true
  examples:
    match: ['I am here: «52.37091, 4.89734»']
    ignore: ['times 1.2041, 1.1983, 1.2210']
