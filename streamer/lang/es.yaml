# Spanish. en.yaml explains the format.
titles:
  before:
    m: sr, señor
    f: sra, srta, señora, señorita, doña, dra, doctora
    any: licenciado, licenciada, profesor, profesora, lic, mtro, mtra
particles: de, del, la, las, los, y
months: enero/ene, febrero/feb, marzo/mar, abril/abr, mayo/may, junio/jun, julio/jul, agosto/ago,
  septiembre/setiembre/sep/sept, octubre/oct, noviembre/nov, diciembre/dic
date_words: de, del, el
digits: cero, uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve
street_words: calle, avenida, avda, calzada, paseo, camino, carretera, plaza, privada, cerrada, callejón, andador,
  circuito, prolongación, boulevard, colonia, col, interior, int, edificio, edif, departamento, depto, piso, cp, de,
  del, la, las, los, san, santa, nueva, nuevo, vieja, viejo, norte, sur, ampliación, circunvalación, continuación,
  corredor, diagonal, eje, pasaje, peatonal, periférico, retorno, viaducto

fields:
  SECRET: contraseña, contrasenia, clave secreta, clave privada, clave de acceso, clave api
  PERSON: apellido, apellido paterno, apellido materno, nombre completo, nombre de pila, primer nombre, segundo nombre,
    nombre cliente, nombre del cliente, nombre del paciente, nombre del titular
  given_names: nombre, nombres, nombre de pila, primer nombre
  family_names: apellido, apellidos, apellido paterno, primer apellido
  USERNAME: usuario
  EMAIL: correo, correo electrónico
  PHONE: teléfono, celular, móvil, tfno
  ADDRESS: dirección, dirección de envío, dirección de entrega, domicilio, calle, código postal
  BIRTH_DATE: nacimiento, fecha nac, cumpleaños
  LOCATION: latitud, longitud geográfica, coordenadas  # longitud alone is also a length
  CARD: tarjeta, tarjeta de crédito, tarjeta de débito
  ID: curp, nss, dni, nif, cédula, cuit, cuil, pasaporte, seguridad social, documento de identidad,
    licencia de conducir
  ACCOUNT: clabe, expediente, número de cuenta, cuenta bancaria, número de cliente, número de póliza, número de socio,
    historia clínica
  codes: código de verificación, código de seguridad
  people: cliente, paciente, destinatario, remitente, beneficiario, titular, empleado, comprador, vendedor, pasajero,
    asegurado
  name_parts: nombre
  roles: dios, agente, asesor, asistente, operador, sistema, lunes, martes, miércoles, jueves, viernes, sábado
  hints: nombre, comentario, observaciones, respuesta
  messages: mensaje, texto, contenido
  speech: texto, contenido, pregunta
  speakers: hablante, rol, remitente
  chats: mensajes, conversación, diálogo, transcripción
  machine: duración, tamaño
  fillers: número, valor

cues:
  phone: telefono, teléfono, celular, móvil, movil, tfno, tlf, llámame, llamame, llámeme, mi número, mi numero
  birth: nacimiento, nacido, nacida, nací, nació, cumpleaños
  card: tarjeta
  document: pasaporte, dni, mi nie, número de nie, curp, ine, cédula, cedula, licencia de conducir, carnet de conducir
  plate: placa, placas, matrícula
  is: es, era
  password: contraseña, contrasena, clave de acceso
  pin: nip, código de verificación, codigo de verificacion, código de seguridad, codigo de seguridad
  account: clabe, número de cuenta, numero de cuenta, número de póliza, numero de poliza, número de cliente,
    numero de cliente, número de socio, número de contrato, número de reserva
  bank_account: cuenta
  postcode: c.p., c. p., código postal, codigo postal
  post_box: apartado postal, apartado de correos
  last_digits: terminada en, terminado en, termina en, acaba en, con terminación, últimos cuatro dígitos
  number: número, numero, núm, nº
  reference: pedido, factura, artículo, producto, incidencia, número de orden, número de serie, número de seguimiento,
    número de guía, vuelo
  user: usuario
  quantity: cuánto, cuánta, cuántos, cuántas, cuanto, cuanta, cuantos, cuantas

locales:
  es_MX:
    neighbours: es_ES, es_CO, es_CL
    domains: mx, es
    clues: '[ñ¿¡]|ción\b'
    common_words: el, la, los, las, de, del, que, en, y, a, un, una, por, para, con, no, es, se, su, sus, al, lo, como,
      más, pero, le, fue, ha, soy, mi, me, nombre, llamo, hola, gracias, sr, sra, srta, señor, señora, lic, este, esta,
      está, son, dijo, también, muy, hay, sin, sobre, entre, cuando, desde
    address_clues: '[ñáíóú]|\bC/|(?i:\b(?:calle|paseo|calzada|carretera)\b)'
    name_endings: {f: a, m: o}
    towns: Guadalajara, Monterrey, Puebla, Toluca, Tijuana, León, Querétaro, Mérida, Cancún, Acapulco, Veracruz,
      Oaxaca, Morelia, Saltillo, Hermosillo, Chihuahua, Culiacán, Mazatlán, Durango, Torreón, Tampico, Reynosa,
      Matamoros, Mexicali, Ensenada, Cuernavaca, Pachuca, Tlaxcala, Xalapa, Orizaba, Campeche, Villahermosa, Tepic,
      Colima, Zacatecas, Aguascalientes, Guanajuato, Irapuato, Celaya, Uruapan, Zapopan, Coyoacán, Tlalpan, Naucalpan,
      Ecatepec, Texcoco, Cholula, Tehuacán, Taxco, Tapachula, Chetumal, Cozumel, Nogales, Guaymas, Manzanillo, Tula
    streets: Hidalgo, Juárez, Morelos, Madero, Allende, Zaragoza, Guerrero, Reforma, Independencia, Revolución,
      Insurgentes, Constitución, Libertad, Victoria, Progreso, Universidad, Aldama, Abasolo, Galeana, Matamoros,
      Bravo, Ocampo, Obregón, Carranza, Zapata, Cárdenas, Cuauhtémoc, Moctezuma, Colón, Bolívar, Iturbide, Mina,
      Rayón, Escobedo, Pino, Roble, Cedro, Olmo, Fresno, Laurel, Palma, Naranjo, Rosas, Flores, Jardines, Central,
      Principal, Industria, Comercio, Sol, Luna, Río, Lago, Loma, Valle
    model: {adjective: Mexican, address: 'Calle {street} {number}, {town}', word: '[A-ZÁÉÍÓÚ] [a-záéíóúñ]{2,11}'}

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
  # A date and a letter, as in 20260314T, pass the check once in 23 times.
  - id: es-dni
    type: ID
    pattern: '\b(?:[03-9]\d|1[0-8]|2[1-9])\d{6}-?[A-Z]\b'
    check: stdnum.es.dni
    standalone: true
    prose_only: true
    examples:
      match: ['soy el «54362315-K»']
      ignore: ['54362315Z', '20260318T']
  - id: es-nie
    type: ID
    pattern: '\b[XYZ]-?\d{7}-?[A-Z]\b'
    check: stdnum.es.nie
    standalone: true
    examples:
      match: ['NIE «X2482300W»']  # nie is no cue, being an everyday word in Polish and German
      ignore: ['X2482300A']
  - id: es-document-named
    type: ID
    pattern: '\b\d\d?\.\d{3}\.\d{3}(?:-?[A-Z\d])?\b'
    near: [dni, nif, cédula, cedula, rut]
    standalone: true
    examples:
      match: ['DNI «20.123.456»']
      ignore: ['importe 20.123.456']
  - id: cl-rut
    type: ID
    pattern: '\b\d\d?\.\d{3}\.\d{3}-[\dKk]\b'
    check: stdnum.cl.rut
    standalone: true
    examples:
      match: ['«12.531.909-2»']
      ignore: ['12.531.909-3']
  - id: ar-cuit
    type: ID
    pattern: '\b2[0347]-\d{8}-\d\b'
    check: stdnum.ar.cuit
    standalone: true
    examples:
      match: ['«20-05536168-2»']
      ignore: ['20-05536168-3']
