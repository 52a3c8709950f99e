# Portuguese. en.yaml explains the format.
titles: {}
particles: da, das, de, do, dos, e
months: janeiro/jan, fevereiro/fev, março/marco/mar, abril/abr, maio/mai, junho/jun, julho/jul, agosto/ago,
  setembro/set, outubro/out, novembro/nov, dezembro/dez
digits: zero, um/uma, dois/duas, três, quatro, cinco, seis/meia, sete, oito, nove
street_words: rua
fields:
  SECRET: senha
cues: {}
