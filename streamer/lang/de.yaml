# German. en.yaml explains the format.
titles:
  before:
    m: herr, herrn
    f: frau
    any: doktor, univ, dipl, ing, med
particles: von, der, den, zu, und
legal_forms: gmbh, mbh, ohg, gbr, kgaa
months: januar/jänner/jan, februar/feb, märz/mär/mrz/maerz, april/apr, mai, juni/jun, juli/jul, august/aug,
  september/sep/sept, oktober/okt, november/nov, dezember/dez
date_words: am, den
digits: null, eins, zwei/zwo, drei, vier, fünf, sechs, sieben, acht, neun
street_words: strasse, str, gasse, platz, allee, weg, ring, postfach, am, an, der, im, bei

fields:
  SECRET: passwort, kennwort, zugangsdaten, geheimzahl
  PERSON: vorname, nachname, familienname, geburtsname, mädchenname, rufname, kundenname, patientenname, kontoinhaber,
    karteninhaber
  given_names: vorname, rufname
  family_names: nachname, familienname
  USERNAME: benutzername, benutzer, nutzername, anmeldename, benutzerkennung
  EMAIL: e-mail-adresse, mailadresse
  PHONE: telefon, telefonnummer, rufnummer, handy, handynummer, mobilnummer, festnetz
  ADDRESS: adresse, anschrift, straße, hausnummer, plz, postleitzahl
  BIRTH_DATE: geburtsdatum, geburtstag, geb datum, geboren, geboren am
  LOCATION: breitengrad, längengrad, koordinaten
  CARD: kreditkarte, kartennummer, kreditkartennummer
  ID: steuer id, steuernummer, kennzeichen, ausweisnummer, passnummer, reisepass, personalausweis, führerscheinnummer,
    sozialversicherungsnummer, rentenversicherungsnummer, versichertennummer
  ACCOUNT: kontonummer, konto nr, kundennummer, kunden nr, vertragsnummer, mitgliedsnummer, personalnummer,
    versicherungsnummer, patientennummer
  codes: bestätigungscode, sicherheitscode, prüfnummer
  people: kunde, kundin, empfänger, empfaenger, absender, patientin, mitarbeiter, ansprechpartner, inhaber, käufer,
    mieter, antragsteller, sachbearbeiter
  roles: berater, kundenservice, dienstag, mittwoch, donnerstag, samstag
  hints: bemerkung, kommentar, notiz, antwort
  messages: nachricht, meldung, inhalt
  speech: inhalt, äußerung, frage
  speakers: sprecher, rolle, absender
  chats: nachrichten, gespräch, gesprächsverlauf, chatverlauf
  machine: zeitstempel, dauer, anzahl
  fillers: nummer, wert

cues:
  phone: telefon, telefonnummer, rufnummer, handy, handynummer, mobilnummer, festnetz, rückruf, meine nummer,
    ruf mich, rufen sie mich
  birth: geboren, geb, geburtsdatum, geburtstag
  card: karte, kreditkarte, kartennummer, kreditkartennummer
  document: reisepass, passnummer, personalausweis, ausweisnummer, führerschein, versichertennummer
  plate: kennzeichen, nummernschild
  is: ist, lautet, war
  password: passwort, kennwort
  pin: tan, geheimzahl, bestätigungscode, sicherheitscode, prüfnummer
  account: kontonummer, kundennummer, vertragsnummer, mitgliedsnummer, versicherungsnummer, buchungsnummer
  numbered: konto, kunden
  bank_account: konto
  postcode: plz, postleitzahl
  post_box: postfach
  last_digits: endet auf, endend auf, mit der endung, endziffern
  number: nummer
  reference: bestellung, bestellnummer, auftrag, auftragsnummer, rechnung, rechnungsnummer, artikel, artikelnummer,
    sendungsnummer, seriennummer, vorgangsnummer, fehlercode, zählerstand
  user: benutzer, benutzername, nutzer
  quantity: wie viel, wie viele

locales:
  de_DE:
    neighbours: de_AT, de_CH
    domains: de
    clues: '[äß]|ung\b'
    common_words: der, die, das, und, ist, nicht, ich, mit, für, ein, eine, einen, einem, einer, mein, meine, bitte,
      herr, herrn, frau, von, geehrte, geehrter, den, dem, des, zu, zum, zur, im, in, auf, sich, auch, als, an, am,
      aus, bei, nach, wie, war, wurde, hat, sind, wird, sie, er, es, wir, dass, aber, oder, noch, über, vom, bin,
      hallo, danke, sagte, seine
    address_clues: '[,\n] *\d{5} +[^\W\d]{3}|[äöüß]'
    model: {adjective: German, address: '{street}straße {number}, {town}', word: '[A-ZÄÖÜ] [a-zäöüß]{2,11}'}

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
  - id: at-social-security
    type: ID
    pattern: '\b[1-9]\d{3} ?[0-3]\d{5}\b'
    near: [sozialversicherungsnummer, sv nummer, svnr]
    check: stdnum.at.vnr
    standalone: true
    examples:
      match: ['SVNR «1237 010180»']
      ignore: ['Auftrag 1237 010180']
