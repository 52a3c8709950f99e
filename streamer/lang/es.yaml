# Spanish. en.yaml explains the format.
titles:
  before:
    m: sr, señor
    f: sra, srta, señora, señorita, doña, dra, doctora
    any: lic, mtro, mtra
particles: de, del, la, las, los, y
months: enero/ene, febrero/feb, marzo/mar, abril/abr, mayo/may, junio/jun, julio/jul, agosto/ago,
  septiembre/setiembre/sep/sept, octubre/oct, noviembre/nov, diciembre/dic
digits: cero, uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve
street_words: calle, avenida, avda, calzada, paseo, camino, carretera, plaza, privada, cerrada, callejón, andador,
  circuito, prolongación, boulevard, colonia, col, interior, int, edificio, edif, departamento, depto, piso, cp, de,
  del, la, las, los, san, santa, nueva, nuevo, vieja, viejo, norte, sur

fields:
  SECRET: contraseña
  PERSON: apellido, apellido paterno, apellido materno, nombre completo
  USERNAME: usuario
  EMAIL: correo, correo electrónico
  PHONE: teléfono, celular, móvil
  ADDRESS: dirección, domicilio, calle, código postal
  BIRTH_DATE: nacimiento
  CARD: tarjeta
  ID: curp, nss, dni, nif
  ACCOUNT: clabe, expediente
  people: cliente, paciente
  name_parts: nombre
  hints: nombre

cues:
  phone: telefono, teléfono, celular, móvil, tfno, tlf
  birth: nacimiento, nacido, nacida, nací
  card: tarjeta
  document: pasaporte, dni, nie, curp, ine
  plate: placa, placas, matrícula
  is: es
  password: contraseña
  pin: nip
  account: clabe, número de cuenta, numero de cuenta, número de póliza, numero de poliza, número de cliente,
    numero de cliente
  bank_account: cuenta
  postcode: c.p., c. p.
  post_box: apartado postal
  last_digits: terminada en
  quantity: cuánto, cuánta, cuántos, cuántas, cuanto, cuanta, cuantos, cuantas

rules:
  - id: mx-curp
    type: ID
    pattern: '(?i)\b[A-Z]{4}\d{6}[HMX][A-Z]{5}[0-9A-Z]\d\b'
    examples:
      match: ['CURP «BOXW310820HNERXN09»']
  - id: mx-rfc
    type: ID
    pattern: '\b[A-Z&]{4}-?\d\d(?:0[1-9]|1[0-2])[0-3]\d-?[A-Z][0-9A-Z][0-9A]\b'
    examples:
      match: ['«GODE561231GR8»']
      ignore: ['TASK-260101-001']
  - id: mx-nss
    type: ID
    pattern: '\b\d\d ?\d{3} ?\d{3} ?\d{3}\b'
    near: [nss, imss]
    examples:
      match: ['NSS «12345678903»']
      ignore: ['pedido 12345678903']
