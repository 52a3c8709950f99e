# English. This file also explains the format: another language is another file like it, and nothing else.
#
# Lists are separated by commas, and written in lower case. All packs apply to all text, so leave out a word that is
# an everyday word, a name or a programmer's abbreviation in another language.

# They stay when a name is replaced. By place (before, after, or attached with no space) and by gender (f, m, any).
titles:
  before:
    m: mr, mister, sir
    f: mrs, ms, miss, madam
    any: mx, dr, doctor, prof, professor, rev
  after:
    any: jr, sr, ii, iii, iv, md, phd, dds, dvm, esq, mba
# Small words within a name, which are no name by themselves.
particles: and, the
# They stay when a firm's name is replaced. None may be anybody's name.
legal_forms: llc, llp, inc, ltd, plc, corp, pvt, pty
# In order, with a slash between the spellings of one.
months: january/jan, february/feb, march/mar, april/apr, may, june/jun, july/jul, august/aug, september/sep/sept,
  october/oct, november/nov, december/dec
# They stand within a date, and stay. A language whose weekdays canonical forms do not know lists them here.
date_words: of, the, on, at, next, this, last, from, and, oh, nineteen, twenty, thousand
# The days of a month in words, in order.
days: first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth,
  fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth, twenty first, twenty second,
  twenty third, twenty fourth, twenty fifth, twenty sixth, twenty seventh, twenty eighth, twenty ninth, thirtieth,
  thirty first
# Runs of words that can stand for one another in a birth date. Each is replaced by a neighbour.
date_numbers: first/second/third/fourth/fifth/sixth/seventh/eighth/ninth, one/two/three/four/five/six/seven/eight/nine,
  tenth/eleventh/twelfth/thirteenth/fourteenth/fifteenth/sixteenth/seventeenth/eighteenth/nineteenth/twentieth/thirtieth,
  ten/eleven/twelve/thirteen/fourteen/fifteen/sixteen/seventeen/eighteen, forty/fifty/sixty/seventy/eighty/ninety,
  twenty/thirty
digits: zero/oh, one, two, three, four, five, six, seven, eight, nine
# They give an address its form and name no place, so they stay.
street_words: street, st, road, rd, avenue, ave, av, boulevard, blvd, drive, dr, lane, ln, court, ct, place, pl, way,
  terrace, circle, highway, hwy, parkway, pkwy, square, apartment, apt, suite, ste, unit, floor, flat, building, bldg,
  room, po, box, number, no, apo, fpo, dpo, psc, of, the, and, near

# What a field's name says about its value. Names are compared without case, accents or separators, by their last
# words: `billing_zip`, `billingZip` and `Billing ZIP` all end in `zip`.
fields:
  # The value is of this type, provided that it has a shape that the type allows.
  SECRET: password, passwd, pwd, pw, passphrase, passcode, secret, secret key, private key, api key, access key,
    auth key, signing key, encryption key, license key, account key, shared key, authorization, cookie, set cookie,
    credential, security answer, connection secret, db pass, user pass, smtp pass, admin pass, bind pw,
    preshared key, snmp community, seed phrase, recovery phrase
  PERSON: first name, last name, full name, given name, family name, surname, forename, middle name, maiden name,
    fname, lname, legal name, real name, preferred name, cardholder, account holder, name on card
  USERNAME: username, user, login, login name, ruser, remote user, screen name, nickname, sam account name
  EMAIL: email, email address, mail
  PHONE: phone, telephone, tel, mobile, cell, cellphone, fax, msisdn, whatsapp, mob, contact number, e164,
    from number, to number, called party, calling party, national number
  ADDRESS: address, addr, street, street address, address line, zip, zip code, postcode, postal code, pin code
  BIRTH_DATE: dob, birth date, birthday, date of birth, date birth, birth dt, bdate, bday, born, born on, born at,
    year of birth
  LOCATION: latitude, longitude, lat, lon, long, lng, lat lon, lat lng, lat long, coordinates, coords, gps, geolocation,
    location, loc, geo, geo point
  CARD: card, card number, credit card, debit card, cc, cc number, pan
  IBAN: iban
  ID: ssn, social security, social security number, national id, tax id, tin, ein, itin, passport, passport id,
    driver license, drivers license, driving licence, license number, license plate, plate, vin, voter id, id card,
    id number, imei, imsi, iccid, drivers licence, driver licence, licence number, dl number, tax number, taxpayer id,
    national identifier, identity number, personal number, nhs number, medicare number, medicaid id, social insurance,
    idfa, idfv, gaid, advertising id
  ACCOUNT: account number, account no, acct no, acct, bank account, routing number, sort code, policy number,
    member id, member number, patient id, employee id, employee number, customer number, loan number, claim number,
    mrn, medical record number, insurance number, insurance id, last four, last4, acc number, student number,
    loyalty number, frequent flyer number, bsb
  # A secret only if it is no plain word, as in `token: expired`.
  tokens: token, jwt, bearer, auth, session key, signature, sig, pass, psk, master key, app key, subscription key,
    secret id, write key, recovery code, backup code, ntlm hash, nt hash
  # A secret only if it is a few digits.
  codes: mfa code, totp code, totp, pin, cvv, cvc, otp, security code, verification code
  # A secret only if it is long and random, as an OAuth code is.
  grants: code, key, session, sid, assertion, saml response, hmac
  # A login only if it looks like one, so that an opaque id stays.
  logins: principal, principal name, account name, user id, enduser id, uid, upn, auth id, authc id, usr, usr id, uname,
    log name, run as, ugi, auid, alternate id, authenticated sender
  # The same, but not if it is an everyday word.
  handles: account, account id, identity, owner, by, alias, handle, nick, initiator, operator, requestor, sub, cn
  # A phone number only if it is a valid international one.
  parties: from, to, wa id, recipient id, sender id, ani, dnis, caller id, calling number, called number
  # Someone. The value may be their name, and one of `name_parts` after or under such a field is.
  people: customer, client, user, patient, employee, member, contact, recipient, sender, receiver, payer, payee,
    beneficiary, holder, owner, author, assignee, reporter, reviewer, approver, requester, buyer, seller, guest,
    passenger, traveler, student, teacher, doctor, physician, applicant, candidate, tenant, subscriber, caller,
    visitor, person, spouse, parent, mother, father, child, manager, bill to, ship to, sold to, billing, shipping,
    attn, attention, speaker, signer, insured, actor, creator, committer, attendee, participant, organizer
  name_parts: name, first, last, given, family, full
  # The halves of one person's name, where two fields beside each other hold names.
  given_names: first name, given name, forename, fname, first, given, name
  family_names: last name, family name, surname, lname, last, family
  # Of the people, those that software is called too, so that only the tagger can tell.
  also_software: client, parent, child, manager, member, tenant, subscriber, caller, receiver, sender, owner
  # Like the people, these stand where a name could, and are no one's name.
  roles: god, agent, assistant, bot, system, support, operator, admin, monday, tuesday, wednesday, thursday, friday,
    saturday, sunday
  # A name that ends in one of these is no person's.
  organisations: inc, ltd, llc, plc, corp, corporation, company, co, group, foundation, team, desk, department, support,
    service, services, software, systems, project, labs, engineering, bank, university
  # The value may well be personal: its name is only context for the tagger.
  hints: name, display name, to, from, cc, bcc, by, alias, handle, destination, note, comment, ip address,
    mac address
  # Free text, which needs no name to introduce it.
  messages: message, msg, text, body, content, log, line, utterance, transcript, prompt, completion, question, answer, reply,
    text payload
  # A chat, by a field of what people say, by one that names who speaks, or by a list of turns.
  speech: text, content, body, utterance, transcript, prompt, completion, question, reply
  speakers: role, speaker, sender, author, from, direction, participant, participant role, sender type, author type
  chats: messages, turns, transcript, transcripts, utterances, dialog, dialogue, conversation, conversations, chat,
    history, chat history, choices, prompt, completion, comments, segments, question, answer
  # Made by a machine. The tagger does not read it, and if it is only a number or a hash, neither do rules.
  machine: timestamp, ts, time, at, date, datetime, level, lvl, severity, level name, logger, pid, tid, ppid, thread,
    thread name, trace id, traceparent, tracestate, b3, span id, request id, correlation id, parent id, uuid, guid,
    hash, checksum, digest, sha, commit, etag, version, build, release, offset, count, bytes, size, length, total,
    duration, latency, elapsed, ms, us, ns, millis, micros, nanos, seconds, port, seq, sequence, checkpoint, epoch,
    user agent, content type, mime type, method, class, class name, conversation id, chat id,
    conversation sid, message sid, account sid, call sid, chat service sid, user sid
  # Says nothing itself: the word before it, or the enclosing field's name, does.
  fillers: number, no, num, nr, value, val, str, string, raw, text, list, hash, hashed, plain, header, code, new, old,
    confirm, confirmation, primary, secondary, home, work, first, last, given, family, full, line, formatted

# Phrases in running text that the shared rules look for, as whole words. `*` stands for any letters.
cues:
  # Anywhere near the value.
  phone: phone, phones, telephone, tel, mobile, cell, cellphone, landline, fax, sms, whatsapp, msisdn, caller,
    callback, call me, call back, calling, dial, dialed, dialing, texted, voicemail, otp sent, code sent,
    contact number, my number, reach me
  birth: dob, d.o.b, born, birth, birthday, birthdate
  card: card, cards, cc, pan, visa, mastercard, amex, maestro
  document: passport, driver license, drivers license, driver's license, driving licence, voter id, national id
  plate: plate, plates, vehicle number, vehicle registration, registration number
  # Just before the value, or with one of `is` between them.
  is: is, was, are
  password: password, passwd, passcode, passphrase, pwd
  pin: pin, otp, cvv, cvc, passcode, verification code, security code, one time code, access code, 2fa code,
    login code, your code
  account: iban, mrn, pnr, bank account, sort code, policy id, member id, claim id, patient id, employee id, tax id
  # One of `numbered` and then one of `number` is as good as one of `account`.
  numbered: account, acct, a/c, routing, policy, member, membership, claim, loan, passport, license, licence, patient,
    employee, insurance, booking, confirmation, reservation, customer, tax, medicare, frequent flyer
  number: number, numbers, no, nr, num
  # Enough by itself before a long number.
  bank_account: account, acct, routing
  postcode: zip, zip code, postcode, postal code, pin code
  post_box: po box, p.o. box, p. o. box, p.o box
  last_digits: ending, ending in, ending with, ends in, ends with, last four, last 4, last four digits, last 4 digits
  # In a question whose answer is a count, and so no one's number.
  quantity: how many, how much
  # Before a number that points to a thing, and so stays.
  reference: order, ticket, case, invoice, sku, item, product, part, model, serial, tracking, issue, error, version,
    build, flight, transaction, meter reading, rma
  # Before a login in quotes.
  user: user, login, account, principal, role

# Where surrogates come from, by the name of a locale of Faker's. Every entry is optional:
#   script         The first word of its letters' Unicode names; LATIN unless given.
#   prior          For a Latin locale, the log of the odds that a name is of it, before the name is seen.
#   neighbours     Locales whose names widen its own.
#   domains        Top-level domains whose e-mail addresses get its names.
#   clues          A pattern of letters that show it, in the lower-case text around a value.
#   common_words   Words that do. List those that it shares with other languages too.
#   address_clues  A pattern that shows it in an address, as the pack's street words do.
#   month_first    03/04 is the fourth of March.
#   family_first   The family name is written first.
#   family_list    Faker's list of family names, where that is not `last_names`.
#   patronymics    A pattern for words that get one of Faker's middle names.
#   name_endings   By gender, the last letters of given names that no list has.
#   names          More names than Faker has, under f, m and family. Each letter of `name_starts`, followed by
#                  each of `name_ends`, is one too.
#   towns, streets Names for addresses. Without them, Faker's towns and the locale's family names serve.
#   regions        Each with some of its towns, for an address that names both.
#   street_kinds   Words after a street's name, such as Ridge, that change too. `town_starts` go before a town's.
#   street_endings Endings that a street's name keeps.
#   model          For `hybrid` mode: what the prompt calls it, a demonstration's address, and the grammar of a name.
locales:
  en_US:
    prior: 1
    month_first: true
    neighbours: en_GB, en_NZ, en_IE, en
    common_words: the, of, and, to, in, is, was, for, that, with, on, as, by, at, from, it, his, her, he, she, i, my,
      you, your, we, they, this, have, has, had, be, are, not, but, an, or, who, said, will, would, can, please,
      thanks, name, am, me, do, a, no, so
    address_clues: '\b[A-Z]{2},? +\d{5}'
    towns: Springfield, Columbus, Portland, Denver, Austin, Dallas, Houston, Phoenix, Seattle, Boston, Chicago,
      Atlanta, Miami, Tampa, Orlando, Detroit, Memphis, Nashville, Cleveland, Cincinnati, Pittsburgh, Philadelphia,
      Baltimore, Richmond, Raleigh, Charlotte, Durham, Greensboro, Charleston, Savannah, Augusta, Macon, Mobile,
      Huntsville, Knoxville, Chattanooga, Louisville, Lexington, Indianapolis, Bloomington, Evansville, Dayton, Akron,
      Canton, Lansing, Flint, Milwaukee, Minneapolis, Duluth, Rochester, Buffalo, Albany, Syracuse, Newark, Trenton,
      Hartford, Stamford, Providence, Worcester, Lowell, Concord, Burlington, Bangor, Wilmington, Norfolk, Arlington,
      Roanoke, Omaha, Wichita, Topeka, Tulsa, Boulder, Pueblo, Tucson, Mesa, Tempe, Reno, Boise, Spokane, Tacoma,
      Olympia, Oakland, Fresno, Sacramento, Pasadena, Anaheim, Irvine, Berkeley, Riverside, Bakersfield, Stockton,
      Glendale, Burbank, Honolulu, Anchorage, Albuquerque, Amarillo, Lubbock, Waco, Plano, Shreveport, Jacksonville,
      Gainesville, Tallahassee, Sarasota, Peoria, Rockford, Fargo, Billings, Cheyenne, Provo, Ogden, Fairfield,
      Fairview, Greenville, Georgetown, Lakewood, Midland, Newport, Oakdale, Plymouth, Westfield, Ashland, Auburn,
      Danville, Dover, Erie, Fayetteville, Hampton, Lancaster, Medford, Middletown, Milford, Scranton, Allentown,
      Bethlehem, Troy, Utica
    streets: Main, Oak, Pine, Maple, Cedar, Elm, Walnut, Willow, Birch, Spruce, Cherry, Chestnut, Hickory, Laurel,
      Magnolia, Dogwood, Sycamore, Poplar, Aspen, Juniper, Cypress, Church, Mill, Market, Water, Spring, School,
      College, Union, Liberty, Prospect, Pleasant, Highland, Sunset, Meadow, Forest, River, Valley, Summit, Orchard,
      Harbor, Bridge, Canal, Railroad, Station, Front, Center, Grand, High, Broad, Pearl, Ocean, Bay, Garden, Green,
      Grove, Vine, Rose, Lakeview, Hillcrest, Woodland, Ridgewood, Oakwood, Fairway, Heritage, Colonial, Academy,
      Airport, Commerce, Industrial, University, Mountain, Prairie, Washington, Lincoln, Jefferson, Madison, Monroe,
      Franklin, Jackson, Adams, Wilson, Grant, Hamilton, Roosevelt, Kennedy, Harrison, Sherman, Marshall, Beacon,
      Eagle, Fox, Deer, Hawthorne, Cambridge, Oxford, Windsor, Victoria, Pacific, Atlantic, Hudson, Delaware, Virginia
    street_kinds: Park, Hill, Ridge, Trail, Loop, Run, Pass, Path, Pike, Point, Crossing, Heights, Grove, Creek, Cove,
      Glen, Row, Walk, Alley, Crescent, Landing, Turnpike, Valley, View, Village, Gardens, Meadows, Hills, Springs,
      Station, Bend, Commons, Center, Estates, Harbor, Hollow, Manor, Mill, Vista
    town_starts: Lake, Port, Fort, Mount, New
    model: {adjective: American, address: '{number} {street} Street, {town}', word: '[A-Z] [a-z]{2,11}'}

# National ids and the language's own phrases, written as a policy's rules are. `check: stdnum.<module>` names a validator of python-stdnum.
# A shape that counters, order numbers or timestamps share needs a word `near` it, even with a checksum.
rules:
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
  - id: us-routing-number
    type: ACCOUNT
    pattern: '\b\d{9}\b'
    near: [routing, aba]
    check: stdnum.us.rtn
    standalone: true
    examples:
      match: ['ABA «123456780»']
      ignore: ['routing key 123456789']
  - id: ssn-last-digits
    type: ID
    pattern: '(?:^|[^\d:.$-])(\d{4})(?:$|[.!,]? ?$|[.!,]? [^\d])'
    near: [ssn, social security number, your social, my social, last four, last 4]
    prose_only: true
    examples:
      match: ['ssn ends «4650».']
      ignore: ['room 4650']
  - id: birth-date-in-words
    type: BIRTH_DATE
    pattern: '(?i)\b(?:{{month}} (?:the )?{{day}}|{{day}} (?:of )?{{month}})(?:,? (?:\d{4}|(?:nineteen|twenty|two thousand(?: and)?)(?:[ -](?:{{digit}}|ten|eleven|twelve|[a-z]{3,5}t(?:y|een))\b){0,2}))?\b'
    near: ['{{birth}}']
    examples:
      match: ['born «march third nineteen eighty two», in Leeds', 'my birthday is the «twenty first of June»']
      ignore: ['see you on march third']
  - id: date-in-words
    type: DATE
    keywords: ['{{day}}']
    pattern: '(?i)\b(?:{{day}} of {{month}}|{{month}} the {{day}})\b'
    prose_only: true
    examples:
      match: ['see you on the «third of May»']
      ignore: ['you may first want to']
  - id: gb-national-insurance
    type: ID
    pattern: '(?i)\b[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d]\b'
    near: [national insurance, ni number, ni no, nino]
    examples:
      match: ['my NI number is «QQ 12 34 56 C»']
      ignore: ['part QQ123456C']
  - id: gb-nhs
    type: ID
    pattern: '\b\d{3}[ -]?\d{3}[ -]?\d{4}\b'
    near: [nhs]
    check: stdnum.gb.nhs
    standalone: true
    examples:
      match: ['NHS number «943 476 5870»']
      ignore: ['NHS batch 9434765871']
  - id: ca-sin
    type: ID
    pattern: '\b\d{3}[ -]?\d{3}[ -]?\d{3}\b'
    near: [social insurance, sin number, my sin, assurance sociale]
    check: stdnum.ca.sin
    standalone: true
    examples:
      match: ['my SIN is «123-456-782»']
      ignore: ['pedido sin 123456782']
  - id: au-tfn
    type: ID
    pattern: '\b\d{3} ?\d{3} ?\d{2,3}\b'
    near: [tfn, tax file]
    check: stdnum.au.tfn
    standalone: true
    examples:
      match: ['TFN «123 456 782»']
      ignore: ['row 123456782']
