# Dutch. en.yaml explains the format.
titles:
  before:
    m: dhr, meneer, mijnheer
    f: mevr, mevrouw
    any: drs, dokter
particles: van, de, den, der, ter, ten, te, het
months: januari/jan, februari/feb, maart/mrt, april/apr, mei, juni/jun, juli/jul, augustus/aug, september/sep,
  oktober/okt, november/nov, december/dec
date_words: op
digits: nul, een/één, twee, drie, vier, vijf, zes, zeven, acht, negen
street_words: straat, laan, plein, gracht, kade, singel, dijk, steeg, dreef, postbus, bus, van, de, het, aan

fields:
  SECRET: wachtwoord, paswoord, geheime sleutel
  PERSON: voornaam, voornamen, achternaam, familienaam, geboortenaam, meisjesnaam, roepnaam, volledige naam, klantnaam,
    rekeninghouder
  given_names: voornaam, voornamen, roepnaam
  family_names: achternaam, familienaam
  USERNAME: gebruiker, gebruikersnaam, inlognaam
  EMAIL: e-mailadres, mailadres
  PHONE: telefoon, telefoonnummer, mobiel, mobiel nummer, gsm nummer
  ADDRESS: adres, straat, straatnaam, huisnummer, woonadres, postadres, afleveradres, factuuradres
  BIRTH_DATE: geboortedatum, geboren, verjaardag
  LOCATION: breedtegraad, lengtegraad
  CARD: kaartnummer, creditcardnummer, pasnummer
  ID: bsn, burgerservicenummer, sofinummer, rijksregisternummer, paspoortnummer, rijbewijsnummer, kenteken
  ACCOUNT: rekeningnummer, klantnummer, polisnummer, lidnummer, patiëntnummer, personeelsnummer, relatienummer
  codes: verificatiecode, beveiligingscode
  people: klant, ontvanger, afzender, begunstigde, medewerker, contactpersoon, huurder, koper, verkoper, eigenaar
  name_parts: naam
  roles: klantenservice, systeem, maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag
  hints: naam, opmerking, antwoord
  messages: bericht, tekst, inhoud
  speech: tekst, inhoud, vraag
  speakers: spreker, afzender
  chats: berichten, gesprek
  machine: tijdstip, tijdstempel, versie
  fillers: nummer, waarde

cues:
  phone: telefoon, telefoonnummer, mobiel, mobiele nummer, bel me, bel mij, bereikbaar, mijn nummer
  birth: geboren, geboortedatum, verjaardag
  card: creditcard, kaartnummer, bankpas, betaalkaart
  document: paspoort, paspoortnummer, rijbewijs, rijbewijsnummer, identiteitskaart, id kaart, documentnummer
  plate: kenteken, nummerplaat
  is: is, luidt
  password: wachtwoord, paswoord
  pin: verificatiecode, beveiligingscode, toegangscode, inlogcode
  account: rekeningnummer, klantnummer, polisnummer, lidnummer, dossiernummer, relatienummer, boekingsnummer
  bank_account: rekening
  postcode: postcode
  post_box: postbus
  last_digits: eindigend op, eindigt op, laatste vier cijfers
  number: nummer
  reference: bestelling, bestelnummer, ordernummer, factuur, factuurnummer, artikelnummer, serienummer, zendingnummer,
    foutcode, meterstand
  user: gebruiker, gebruikersnaam
  quantity: hoeveel

locales:
  nl_NL:
    prior: -2
    domains: nl
    clues: 'ijk\b'
    common_words: de, het, een, en, van, ik, mijn, niet, voor, zijn, naar, naam, bedankt, alstublieft, meneer, mevrouw,
      dhr, mevr, in, is, dat, die, op, te, met, aan, er, ook, als, bij, maar, om, door, uit, hij, zij, ze, wij, we, je,
      u, uw, ben, heeft, heb, wordt, werd, was, nog, hallo, graag, deze, dit
    address_clues: '(?i:(?:straat|laan|plein|gracht|kade|singel|dijk|steeg|dreef)\b)|\b\d{4} ?[A-Z]{2} [A-Z][a-z]'
    street_endings: straat, laan, plein, gracht, kade, singel, dijk, steeg, dreef
    towns: Amsterdam, Rotterdam, Utrecht, Eindhoven, Groningen, Tilburg, Almere, Breda, Nijmegen, Apeldoorn, Arnhem,
      Haarlem, Enschede, Amersfoort, Zwolle, Leiden, Zoetermeer, Leeuwarden, Maastricht, Dordrecht, Ede, Alkmaar, Emmen,
      Delft, Venlo, Deventer, Helmond, Hilversum, Heerlen, Gouda, Assen, Antwerpen, Gent, Brugge, Leuven, Mechelen
    model: {adjective: Dutch, address: '{street}straat {number}, {town}', word: '[A-Z] [a-zéëï]{2,11}'}

rules:
  - id: nl-bsn
    type: ID
    pattern: '\b(?:\d{8,9}|\d{4}[. ]\d\d[. ]\d{3}|\d{3}[. ]\d{3}[. ]\d{3})\b'
    near: [bsn, burgerservicenummer, sofinummer]
    check: stdnum.nl.bsn
    standalone: true
    examples:
      match: ['mijn BSN is «111222333»']
      ignore: ['bestelling 111222333', 'bsn 111222334']
  - id: be-national-number-named
    type: ID
    pattern: '\b\d\d[. ]?\d\d[. ]?\d\d[- ]?\d{3}[. ]?\d\d\b'
    near: [rijksregisternummer, insz, registre national]
    standalone: true
    examples:
      match: ['rijksregisternummer «85073003328»']
      ignore: ['factuur 85073003328']
  - id: nl-postcode
    type: ADDRESS
    pattern: '(?i:\bpostcode(?: is)?):? +([1-9]\d{3} ?[A-Z]{2})\b'
    examples:
      match: ['mijn postcode is «1012 AB»']
      ignore: ['1024 MB']
