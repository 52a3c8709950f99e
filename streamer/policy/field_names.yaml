# What a field's name says about its value. Names are compared in lower case, without accents or separators,
# by their last words: `billing_zip`, `billingZip` and `Billing ZIP` all end in `zip`.

# The value is of this type, provided that it has a shape that the type allows.
typed:
  SECRET: >-
    password passwd pwd pw passphrase passcode secret secretkey privatekey apikey accesskey authkey signingkey
    encryptionkey licensekey accountkey sharedkey authorization cookie setcookie credential securityanswer
    connectionsecret dbpass userpass smtppass adminpass passwort kennwort contrasena motdepasse senha パスワード 密码 暗証番号
  PERSON: >-
    firstname lastname fullname givenname familyname surname forename middlename maidenname fname lname
    legalname realname preferredname cardholder accountholder nameoncard vorname nachname familienname
    apellido apellidopaterno apellidomaterno nombrecompleto prenom 氏名 名前 お名前 姓名 フリガナ 收件人 联系人
  USERNAME: >-
    username user login loginname logname ruser remoteuser screenname nickname samaccountname benutzername
    benutzer usuario ユーザー名 用户名
  EMAIL: email emailaddress mail correo correoelectronico メール メールアドレス 邮箱
  PHONE: >-
    phone telephone tel mobile cell cellphone fax msisdn whatsapp telefon telefonnummer handy telefono celular
    movil 電話 電話番号 电话 手机 手机号
  ADDRESS: >-
    address addr street streetaddress addressline zip zipcode postcode postalcode pincode adresse anschrift strasse
    plz postleitzahl direccion domicilio calle codigopostal 住所 郵便番号 地址 邮编
  DATE: >-
    dob birthdate birthday dateofbirth born geburtsdatum geburtstag nacimiento 生年月日 出生日期 生日
  CARD: card cardnumber creditcard debitcard cc ccnumber pan tarjeta kreditkarte カード番号 卡号
  IBAN: iban
  ID: >-
    ssn socialsecurity socialsecuritynumber nationalid taxid tin ein itin passport passportid driverlicense
    driverslicense drivinglicence licensenumber licenseplate plate vin aadhaar aadhar voterid steuerid steuernummer
    kennzeichen curp nss dni nif mynumber idcard idnumber imei imsi マイナンバー 身份证 身份证号 车牌 车牌号
  ACCOUNT: >-
    accountnumber accountno acctno acct bankaccount routingnumber sortcode policynumber memberid membernumber
    patientid employeeid employeenumber customernumber loannumber claimnumber mrn medicalrecordnumber
    insurancenumber insuranceid lastfour last4 kontonummer kundennummer clabe expediente 口座番号 账号

# A secret only if it is no plain word, as in `token: expired`.
tokens: token jwt bearer auth sessionkey sid signature sig pass
# A secret only if it is a few digits.
codes: pin cvv cvc otp securitycode verificationcode 验证码

# Someone. The value may be their name, and `name` after or under one of these is.
people: >-
  customer client user patient employee member contact recipient sender receiver payer payee beneficiary holder
  owner author assignee reporter reviewer approver requester buyer seller guest passenger traveler student teacher
  doctor physician applicant candidate tenant subscriber caller visitor person spouse parent mother father child
  manager billto shipto soldto billing shipping attn attention speaker signer insured kunde cliente paciente
  empfanger absender 担当者 顧客 客户
# Like those, these are no one's name.
roles: agent assistant bot system support operator admin monday tuesday wednesday thursday friday saturday sunday
# Of the people, the ones that software is called too, so that only the model can tell.
also_software: client parent child manager member tenant subscriber caller receiver sender owner

# The value may well be personal: the model reads it as prose.
hints: name nombre nom displayname to from cc bcc by alias handle location destination note comment answer

# Free text, which needs no name to introduce it.
messages: message msg text body content log line utterance transcript

# Made by a machine. The model does not read it, and if it is only a number or hash, neither do rules.
machine: >-
  timestamp ts time at date datetime level lvl severity levelname logger pid tid ppid thread threadname traceid
  traceparent tracestate b3 spanid requestid correlationid parentid uuid guid hash checksum digest sha commit etag version build release
  offset count bytes size length total duration latency elapsed ms us ns millis micros nanos seconds port seq
  sequence checkpoint epoch useragent contenttype mimetype method class classname conversationid chatid

# Says nothing itself: the word before it, or the enclosing field's name, does.
fillers: >-
  number no num nr value val str string raw text list hash hashed plain header code new old confirm confirmation
  primary secondary home work first last given family full line formatted
