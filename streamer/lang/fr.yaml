# French. en.yaml explains the format.
titles:
  before:
    m: monsieur
    f: mme, madame
particles: de, du, des, la, le
months: janvier/janv, février/fevrier/févr, mars, avril/avr, mai, juin, juillet/juil, août/aout, septembre/sept,
  octobre/oct, novembre/nov, décembre/decembre/déc
digits: zéro, un, deux, trois, quatre, cinq, six, sept, huit, neuf
street_words: rue
fields:
  SECRET: mot de passe
  PERSON: prénom
  hints: nom
cues: {}
