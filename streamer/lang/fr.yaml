# French. en.yaml explains the format.
titles:
  before:
    m: monsieur, messieurs
    f: mme, madame, mlle, mademoiselle
    any: docteur, professeur, maître
particles: de, du, des, la, le, et
months: janvier/janv, février/févr/fevrier/fév, mars, avril/avr, mai, juin, juillet/juil, août/aout, septembre/sept,
  octobre/oct, novembre/nov, décembre/déc/decembre
date_words: le, er
digits: zéro, un, deux, trois, quatre, cinq, six, sept, huit, neuf
street_words: rue, avenue, av, boulevard, bd, chemin, impasse, allée, quai, route, place, cours, résidence, bâtiment,
  bât, appartement, étage, bis, ter, cedex, bp, de, du, des, la, le, les, d, l, sur, saint, sainte

fields:
  SECRET: mot de passe, mdp, phrase secrète, clé secrète, clé privée, clé api
  PERSON: prénom, nom de famille, nom de naissance, nom de jeune fille, nom d'usage, nom complet, nom client,
    nom du client, nom patient, nom du patient, titulaire du compte
  given_names: prénom
  family_names: nom, nom de famille
  USERNAME: utilisateur, nom d'utilisateur, identifiant de connexion, pseudonyme
  EMAIL: courriel, adresse électronique
  PHONE: téléphone, téléphone fixe, portable, télécopie
  ADDRESS: adresse, adresse postale, adresse de livraison, adresse de facturation, rue, code postal, domicile
  BIRTH_DATE: naissance, date de naissance, né le, née le
  LOCATION: coordonnées gps
  CARD: carte bancaire, carte de crédit, numéro de carte
  ID: sécurité sociale, numéro de sécu, numéro fiscal, passeport, carte d'identité, permis de conduire,
    plaque d'immatriculation
  ACCOUNT: numéro de compte, numéro client, numéro de client, numéro de contrat, numéro d'adhérent, numéro de dossier
  codes: code secret, code de vérification, code confidentiel, cryptogramme
  people: destinataire, expéditeur, bénéficiaire, titulaire, salarié, assuré, locataire, acheteur, vendeur, médecin,
    auteur, conjoint
  roles: dieu, conseiller, conseillère, opérateur, système, lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche
  hints: nom, commentaire, remarque, réponse
  messages: texte, contenu
  speech: texte, contenu
  speakers: locuteur, interlocuteur, expéditeur
  chats: échanges, transcription
  machine: horodatage, durée, taille
  fillers: numéro, valeur

cues:
  phone: téléphone, tél, mon portable, de portable, appelez moi, appelle moi, rappelez moi, joignable, me joindre, mon numéro
  birth: naissance, né le, née le
  card: carte bancaire, carte bleue, carte de crédit, ma carte, numéro de carte
  document: passeport, carte d'identité, carte d’identité, permis de conduire, titre de séjour
  plate: immatriculation, immatriculé, immatriculée
  is: est, c'est, était
  password: mot de passe, mdp
  pin: code secret, code confidentiel, code de vérification, code de sécurité, cryptogramme
  account: numéro de compte, numero de compte, n° de compte, numéro client, numéro de client, numero client, n° client,
    numéro de contrat, numéro de police, numéro de dossier, numéro d'adhérent, numéro de réservation
  bank_account: compte
  postcode: code postal
  post_box: boîte postale, boite postale
  last_digits: se terminant par, se termine par, finissant par, derniers chiffres
  number: numéro, n°
  reference: commande, facture, produit, colis, numéro de série, numéro de suivi, erreur
  user: utilisateur
  quantity: combien

locales:
  fr_FR:
    prior: -2
    neighbours: fr_CH, fr_CA
    domains: fr
    clues: '[èêëœû]|\b(?:[cdjlmns]|qu)[''’](?=\w)'
    common_words: le, la, les, de, du, des, un, une, et, en, à, a, est, je, suis, au, aux, qui, que, pour, avec, dans,
      vous, nous, il, elle, ils, ne, pas, par, sur, se, son, sa, ses, ce, cette, mon, ma, été, ont, sont, mais, ou, où,
      plus, comme, était, bonjour, merci, appelle, monsieur, madame, mme, nom
    address_clues: '(?i)\b(?:rue|chemin|impasse|allée|quai|cedex|(?:avenue|boulevard|place) d(?:e|u|es))\b'
    towns: Paris, Marseille, Lyon, Toulouse, Nice, Nantes, Montpellier, Strasbourg, Bordeaux, Lille, Rennes, Reims,
      Toulon, Grenoble, Dijon, Angers, Nîmes, Brest, Tours, Amiens, Limoges, Annecy, Perpignan, Metz, Besançon, Orléans,
      Rouen, Mulhouse, Caen, Nancy, Avignon, Poitiers, Dunkerque, Pau, Calais, Colmar, Bourges, Quimper, Troyes, Niort
    model: {adjective: French, address: '{number} rue {street}, {town}', word: '[A-ZÉ] [a-zàâçéèêëîïôû]{2,11}'}

rules:
  - id: fr-nir
    type: ID
    pattern: '\b[12] \d\d \d\d \d[\dAB] \d{3} \d{3} \d\d\b'
    check: stdnum.fr.nir
    standalone: true
    examples:
      match: ['assuré «1 84 07 75 112 043 24»']
      ignore: ['1 84 07 75 112 043 00']
  - id: fr-number-named
    type: ID
    pattern: '\b(?:[12] ?\d\d ?\d\d ?\d[\dAB] ?\d{3} ?\d{3}(?: ?\d\d)?|[0-3]\d ?\d\d ?\d{3} ?\d{3} ?\d{3})\b'
    near: [sécurité sociale, securite sociale, sécu, numéro de secu, carte vitale, numéro nir, numéro fiscal]
    standalone: true
    examples:
      match: ['numéro de sécu «184077511204399»', 'numéro fiscal : «30 23 217 600 053»']
      ignore: ['commande 184077511204399']
  - id: be-national-number
    type: ID
    pattern: '\b\d\d\.[01]\d\.[0-3]\d-\d{3}\.\d\d\b'
    check: stdnum.be.nn
    examples:
      match: ['registre national «85.07.30-033.28»']
      ignore: ['85.07.30-033.29']
  - id: ch-social-security
    type: ID
    pattern: '\b756\.\d{4}\.\d{4}\.\d\d\b'
    check: stdnum.ch.ssn
    examples:
      match: ['AVS «756.9217.0769.85»']
      ignore: ['756.9217.0769.86']
