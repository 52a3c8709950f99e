# Italian. en.yaml explains the format.
titles:
  before:
    m: signor, signore, dottor, dottore
    f: signora, signorina, dottoressa, professoressa
    any: sig, dott, avv, avvocato, professore
particles: di, da, de, del, della, dei, degli, dal, dalla
months: gennaio/gen, febbraio/feb, marzo/mar, aprile/apr, maggio/mag, giugno/giu, luglio/lug, agosto/ago,
  settembre/set, ottobre/ott, novembre/nov, dicembre/dic
date_words: il
digits: zero, uno, due, tre, quattro, cinque, sei, sette, otto, nove
street_words: via, viale, piazza, piazzale, corso, vicolo, largo, strada, contrada, località, frazione, interno, scala,
  piano, di, del, della, dei, delle, degli, san, santa

fields:
  SECRET: parola d'ordine, chiave segreta, chiave privata, chiave api
  PERSON: cognome, nome completo, nominativo, nome cliente, nome paziente, intestatario
  given_names: nome
  family_names: cognome
  USERNAME: utente, nome utente
  EMAIL: posta elettronica
  PHONE: telefono, cellulare, recapito telefonico
  ADDRESS: indirizzo, indirizzo di spedizione, indirizzo di fatturazione, residenza, domicilio, numero civico,
    codice postale, codice di avviamento postale
  BIRTH_DATE: nascita, data di nascita, nato il, nata il
  LOCATION: latitudine, longitudine
  CARD: carta di credito, numero carta, numero di carta
  ID: codice fiscale, cod fiscale, passaporto, carta d'identità, tessera sanitaria, numero patente, targa
  ACCOUNT: numero conto, numero di conto, conto corrente, codice cliente, numero polizza, numero di polizza
  codes: codice di verifica, codice di sicurezza
  people: cliente, paziente, destinatario, mittente, beneficiario, titolare, dipendente, acquirente, venditore, autore
  name_parts: nome
  roles: operatore, operatrice, assistente, sistema, lunedì, martedì, mercoledì, giovedì, venerdì
  hints: nome, commento, risposta
  messages: messaggio, testo, contenuto
  speech: testo, contenuto, domanda
  speakers: parlante, ruolo, mittente
  chats: messaggi, conversazione, trascrizione
  machine: durata, versione
  fillers: numero, valore

cues:
  phone: telefono, cellulare, recapito, chiamami, chiamatemi, richiamatemi, mio numero
  birth: nascita, nato il, nata il, nato a, nata a, compleanno
  card: carta di credito, carta di debito, mia carta, numero della carta, bancomat
  document: passaporto, carta d'identità, carta d’identità, carta di identità, patente di guida, permesso di soggiorno
  plate: targa, targata, targato
  is: è, era
  password: parola d'ordine
  pin: codice di verifica, codice di sicurezza, codice segreto
  account: numero di conto, numero conto, conto corrente, codice cliente, numero cliente, numero di polizza,
    numero di pratica, codice di prenotazione
  bank_account: conto
  postcode: c.a.p., codice postale
  post_box: casella postale
  last_digits: che termina con, che finisce con, ultime quattro cifre, ultime 4 cifre
  number: numero
  reference: numero d'ordine, numero ordine, numero dell'ordine, mio ordine, fattura, articolo, prodotto, spedizione
    numero, numero di serie, errore
  user: utente
  quantity: quanto, quanta, quanti, quante

locales:
  it_IT:
    prior: -2
    domains: it
    clues: '[ìò]|zion[ei]\b|\b(?:[dns]ell|all|dall)[''’]'
    common_words: il, lo, la, i, gli, le, un, una, uno, di, del, della, dei, delle, degli, a, al, alla, ai, da, dal,
      dalla, in, nel, nella, con, su, sul, per, tra, e, ed, è, che, non, si, ha, ho, hanno, sono, mio, mia, suo, sua,
      anche, come, più, ma, questo, questa, era, stato, ciao, grazie, buongiorno, chiamo, signor, signora, dott, mi
    address_clues: '(?i)\b(?:via|viale|piazza|piazzale|corso|vicolo)\b'
    towns: Roma, Milano, Napoli, Torino, Palermo, Genova, Bologna, Firenze, Bari, Catania, Venezia, Verona, Messina,
      Padova, Trieste, Brescia, Parma, Taranto, Prato, Modena, Perugia, Livorno, Ravenna, Cagliari, Foggia, Rimini,
      Salerno, Ferrara, Sassari, Monza, Bergamo, Pescara, Trento, Vicenza, Terni, Novara, Ancona, Udine, Arezzo, Lecce
    model: {adjective: Italian, address: 'Via {street} {number}, {town}', word: '[A-Z] [a-zàèéìòù]{2,11}'}

rules:
  - id: it-fiscal-code
    type: ID
    pattern: '(?i)\b[a-z]{6}\d\d[abcdehlmprst][0-7]\d[a-z][\dlmnp-v]{2}[\dlmnp-v][a-z]\b'
    check: stdnum.it.codicefiscale
    examples:
      match: ['intestato a «BNCGLI84L52F205S»']
      ignore: ['BNCGLI84L52F205A']
  - id: it-fiscal-code-named
    type: ID
    pattern: '(?i)\b[a-z]{3} ?[a-z]{3} ?\d\d[a-z]\d\d ?[a-z][0-9a-z]{4}\b'
    near: [codice fiscale, cod. fisc, c.f, cf]
    examples:
      match: ['codice fiscale «BNC GLI 84L52 F205A»']
      ignore: ['lotto BNC GLI 84L52 F205A']
