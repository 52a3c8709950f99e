# Portuguese. en.yaml explains the format.
titles:
  before:
    m: sr, senhor, doutor
    f: sra, srta, senhora, senhorita, dra, doutora, profa, professora
  after:
    m: júnior
particles: da, das, de, do, dos, e
months: janeiro/jan, fevereiro/fev, março/mar/marco, abril/abr, maio/mai, junho/jun, julho/jul, agosto/ago,
  setembro/set, outubro/out, novembro/nov, dezembro/dez
date_words: dia, em, segunda, terça, quarta, quinta, sexta, feira
digits: zero, um/uma, dois/duas, três, quatro, cinco, seis/meia, sete, oito, nove
street_words: rua, avenida, av, travessa, alameda, praça, estrada, rodovia, largo, bairro, jardim, vila, bloco, apto,
  apartamento, andar, casa, lote, quadra, conjunto, cep, de, da, das, do, dos, são, santa, santo

fields:
  SECRET: senha, palavra passe, chave secreta, chave privada, chave api
  PERSON: sobrenome, primeiro nome, último nome, nome completo, nome social, nome da mãe, nome mãe, nome do pai,
    nome cliente, nome do cliente, nome do paciente, nome do titular
  given_names: nome, primeiro nome
  family_names: sobrenome, último nome, apelido
  USERNAME: usuário, utilizador, nome de usuário
  EMAIL: correio eletrônico, endereço eletrônico
  PHONE: telefone, celular, telemóvel, fone
  ADDRESS: endereço, endereço de entrega, morada, logradouro, rua, cep, código postal
  BIRTH_DATE: nascimento, data de nascimento, data nasc, dt nasc
  LOCATION: coordenadas
  CARD: cartão, cartão de crédito, número do cartão
  ID: cpf, cnh, número rg, nif, niss, passaporte, cartão de cidadão, título de eleitor
  ACCOUNT: número da conta, número conta, conta corrente, conta bancária, chave pix, número da apólice, prontuário
  codes: código de verificação, código de segurança
  people: cliente, paciente, destinatário, remetente, beneficiário, titular, funcionário, comprador, vendedor, autor,
    responsável
  name_parts: nome
  roles: deus, atendente, assistente, operador, sistema
  hints: nome, apelido, comentário, observação, resposta
  messages: mensagem, texto, conteúdo
  speech: texto, conteúdo, pergunta
  speakers: falante, remetente
  chats: mensagens, conversa, diálogo, transcrição
  machine: duração, versão, tamanho
  fillers: número, valor

cues:
  phone: telefone, celular, telemóvel, fone, me liga, me ligue, ligue para, ligar para, meu número, meu numero, meu zap
  birth: nascimento, nascido, nascida, nasci, nasceu
  card: cartão, cartao
  document: passaporte, cnh, carteira de motorista, carta de condução, cartão de cidadão, bilhete de identidade
  plate: placa, matrícula
  is: é, era
  password: senha, palavra passe
  pin: código de verificação, codigo de verificacao, código de segurança, codigo de seguranca, código de acesso
  account: número da conta, numero da conta, número de conta, conta corrente, número do cliente, número de cliente,
    número da apólice, número do contrato, código de reserva
  bank_account: conta
  postcode: cep, código postal
  post_box: caixa postal
  last_digits: terminado em, terminada em, cartão final, cartão com final, últimos dígitos
  number: número, nº
  reference: pedido, encomenda, fatura, nota fiscal, produto, protocolo, rastreio, rastreamento, número de série, voo
  user: usuário, utilizador
  quantity: quanto, quanta, quantos, quantas

locales:
  pt_BR:
    prior: -2
    neighbours: pt_PT
    domains: br, pt
    clues: '[ãõ]|[ln]h[aeo]s?\b'
    common_words: o, a, os, as, um, uma, de, do, da, dos, das, em, no, na, nos, nas, ao, à, e, é, que, não, por, para,
      com, se, seu, sua, meu, minha, você, sou, foi, pelo, pela, olá, obrigado, obrigada, chamo, senhor, senhora, cpf,
      mais, como, mas, ele, ela, eu, nome, são, tem, está, também, já, ser, disse, ou, quando
    address_clues: '(?i)[ãõ]|\b(?:rua|travessa|praça|bairro|\d{5}-\d{3})\b'
    towns: Salvador, Fortaleza, Brasília, Manaus, Curitiba, Recife, Goiânia, Belém, Guarulhos, Campinas, Maceió, Natal,
      Teresina, Osasco, Sorocaba, Uberlândia, Contagem, Aracaju, Cuiabá, Joinville, Londrina, Niterói, Macapá,
      Florianópolis, Maringá, Jundiaí, Bauru, Pelotas, Blumenau, Franca, Lisboa, Porto, Braga, Coimbra, Aveiro, Faro
    model: {adjective: Brazilian, address: 'Rua {street} {number}, {town}', word: '[A-ZÁÂÉÍ] [a-záâãçéêíóôõú]{2,11}'}

rules:
  - id: br-cpf
    type: ID
    pattern: '\b\d{3}\.\d{3}\.\d{3}-\d\d\b'
    check: stdnum.br.cpf
    standalone: true
    examples:
      match: ['titular «390.533.447-05»']
      ignore: ['390.533.447-06']
  - id: br-cpf-named
    type: ID
    pattern: '\b\d{3}[. ]?\d{3}[. ]?\d{3}[-. ]?\d\d\b'
    near: [cpf, pasep]
    standalone: true
    examples:
      match: ['meu cpf é «39053344705»']
      ignore: ['pedido 39053344705']
  - id: br-rg
    type: ID
    pattern: '\b\d\d?\.\d{3}\.\d{3}(?:-[\dXx])?\b'
    near: [rg, identidade]
    standalone: true
    examples:
      match: ['RG «24.678.131-4»']
      ignore: ['total 24.678.131']
  - id: br-postcode
    type: ADDRESS
    pattern: '\b\d\d\.?\d{3}-\d{3}\b'
    near: [cep]
    standalone: true
    examples:
      match: ['CEP «01310-100»']
      ignore: ['lote 01310-100']
  - id: pt-number-named
    type: ID
    pattern: '\b[1-9]\d\d ?\d{3} ?\d{3}(?:\d\d)?\b'
    near: [nif, niss, contribuinte, número de utente]
    standalone: true
    examples:
      match: ['NIF «234 567 813»']
      ignore: ['fatura 234567813']
