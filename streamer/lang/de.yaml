# German. en.yaml explains the format.
titles:
  before:
    m: herr, herrn
    f: frau
    any: univ, dipl, ing, med
particles: von, der, den, zu, und
months: januar/jänner/jan, februar/feb, märz/mär/mrz/maerz, april/apr, mai, juni/jun, juli/jul, august/aug,
  september/sep/sept, oktober/okt, november/nov, dezember/dez
digits: null, eins, zwei/zwo, drei, vier, fünf, sechs, sieben, acht, neun
street_words: strasse, str, gasse, platz, allee, weg, ring, postfach, am, an, der, im, bei

fields:
  SECRET: passwort, kennwort
  PERSON: vorname, nachname, familienname
  USERNAME: benutzername, benutzer
  PHONE: telefon, telefonnummer, handy
  ADDRESS: adresse, anschrift, straße, plz, postleitzahl
  BIRTH_DATE: geburtsdatum, geburtstag
  CARD: kreditkarte
  ID: steuer id, steuernummer, kennzeichen
  ACCOUNT: kontonummer, kundennummer
  people: kunde, empfänger, absender

cues:
  phone: telefon, telefonnummer, rufnummer, handy, handynummer
  birth: geboren, geb, geburtsdatum, geburtstag
  card: karte, kreditkarte
  document: reisepass, passnummer, personalausweis, ausweisnummer, führerschein, versichertennummer
  plate: kennzeichen, nummernschild
  is: ist, lautet
  password: passwort, kennwort
  pin: tan
  account: kontonummer, kundennummer
  bank_account: konto
  postcode: plz
  post_box: postfach
  last_digits: endet auf
  quantity: wie viel, wie viele

rules:
  - id: de-tax-id
    type: ID
    pattern: '\b[1-9]\d ?\d{3} ?\d{3} ?\d{3}\b'
    check: stdnum.de.idnr
    standalone: true
    prose_only: true
    examples:
      match: ['«36 574 261 809»']
      ignore: ['36 574 261 890']
  - id: de-tax-named
    type: ID
    pattern: '\b(?:\d\d ?\d{3} ?\d{3} ?\d{3}|\d{2,3}/\d{3,4}/\d{4,5})\b'
    near: [steuer id, steuernummer, steueridentifikationsnummer, identifikationsnummer, idnr, tax id]
    examples:
      match: ['Steuer-ID «36574261809»', 'Steuernummer «181/815/08155»']
  - id: de-pension
    type: ID
    pattern: '\b\d\d ?[0-3]\d[01]\d{3} ?[A-Z] ?\d\d ?\d\b'
    examples:
      match: ['«15 070649 C 103»']
