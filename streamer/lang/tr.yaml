# Turkish. en.yaml explains the format.
titles:
  before:
    any: sayın, doç, doktor, avukat  # not bay or bayan, which are names elsewhere
  after:
    m: bey, beyefendi
    f: hanım, hanımefendi
months: ocak/oca, şubat/şub/subat, mart/mar, nisan/nis, mayıs/may/mayis, haziran/haz, temmuz/tem,
  ağustos/ağu/agustos, eylül/eyl/eylul, ekim/eki, kasım/kas/kasim, aralık/ara/aralik
date_words: tarihinde, günü, pazartesi, salı, çarşamba, perşembe, cuma, cumartesi, pazar
digits: sıfır, bir, iki, üç, dört, beş, altı, yedi, sekiz, dokuz
street_words: mahallesi, mahalle, mah, mh, caddesi, cadde, cad, cd, sokak, sokağı, sok, sk, bulvarı, bulvar, blv,
  meydanı, sitesi, apartmanı, blok, kat, daire

fields:
  SECRET: şifre, şifresi, parola, parolası, gizli anahtar
  PERSON: soyad, soyadı, soyisim, ad soyad, adı soyadı, müşteri adı, hasta adı, anne adı, baba adı, kızlık soyadı
  given_names: ad, adı, isim
  family_names: soyad, soyadı, soyisim
  USERNAME: kullanıcı, kullanıcı adı
  EMAIL: e-posta, e-posta adresi
  PHONE: telefon, telefonu, telefon numarası, cep telefonu, cep no, gsm no
  ADDRESS: adres, adresi, ikametgah, mahalle, sokak, cadde, posta kodu
  BIRTH_DATE: doğum tarihi, doğum günü
  LOCATION: enlem, boylam
  CARD: kart numarası, kart no, kredi kartı
  ID: tckn, tc no, tc kimlik, kimlik no, kimlik numarası, vergi no, vergi numarası, pasaport, ehliyet, plaka
  ACCOUNT: hesap no, hesap numarası, müşteri no, müşteri numarası, poliçe no, abone no, sicil no
  codes: doğrulama kodu, güvenlik kodu, onay kodu
  people: müşteri, alıcı, gönderen, gönderici, çalışan, yolcu, yetkili, hesap sahibi
  name_parts: isim, ismi
  roles: temsilci, operatör, asistan, sistem, pazartesi, çarşamba, perşembe, cumartesi
  hints: isim, açıklama, yorum, cevap
  messages: mesaj, metin, içerik
  speech: metin, içerik, soru
  speakers: konuşmacı, gönderen
  chats: mesajlar, konuşma, sohbet
  machine: zaman damgası, sürüm, boyut
  fillers: numara, numarası, değer

cues:
  phone: telefonu*, telefonla, cep no, cep numara*, gsm no, numaram, beni ara*, ulaşabilirsiniz
  birth: doğum*, dogum*, doğdu*
  card: kartı*, kartim, kart no, kart numara*, kredi kart*
  document: pasaport*, ehliyet*, sürücü belge*, kimlik seri
  plate: plaka, plakası, plakalı, plakam
  password: şifre*, sifre*, parola, parolam, parolası, parolanız
  pin: doğrulama kodu*, dogrulama kodu*, onay kodu*, güvenlik kodu*, sms kodu*
  account: hesap no, hesap numara*, müşteri no, müşteri numara*, poliçe no, poliçe numara*, abone no, abone numara*,
    rezervasyon kodu*
  bank_account: hesap, hesabı*
  postcode: posta kodu*
  post_box: posta kutusu
  last_digits: son dört hane*, son 4 hane*
  number: numara*
  reference: sipariş*, siparis*, fatura no, fatura numara*, ürün kodu, takip no, takip numara*, hata kodu, uçuş
  user: kullanıcı, kullanıcı adı
  quantity: kaç, ne kadar

locales:
  tr_TR:
    prior: -2
    domains: tr
    clues: '[ğış]|\w[''’](?:n?[iuü]n|[dt][ae]n?|y[aeiuü])\b|(?:l[ae]r[iı]|[dt][iuü]r)\b'
    common_words: ve, bir, bu, için, ile, benim, merhaba, bey, hanım, da, de, olarak, olan, en, çok, daha, sonra, gibi,
      ise, ben, sen, biz, o, ne, mi, var, yok, değil, ama, veya, her, kadar, göre, tarafından, ya, ki, lütfen, oldu
    address_clues: '(?i)[ğş]|\b(?:mahallesi|mah\.|caddesi|cad\.|sokak|sok\.)'
    names:
      family: Yılmaz, Kaya, Demir, Şahin, Çelik, Yıldız, Yıldırım, Öztürk, Aydın, Özdemir, Arslan, Doğan, Kılıç, Aslan,
        Çetin, Kara, Koç, Kurt, Özkan, Şimşek, Polat, Özcan, Korkmaz, Çakır, Yavuz, Acar, Şen, Aktaş, Güler, Yalçın,
        Güneş, Bozkurt, Bulut, Keskin, Ünal, Turan, Özer, Işık, Kaplan, Avcı, Sarı, Tekin, Taş, Köse, Yüksel, Ateş
    towns: İstanbul, Ankara, İzmir, Bursa, Antalya, Konya, Adana, Gaziantep, Kocaeli, Mersin, Diyarbakır, Hatay, Manisa,
      Kayseri, Samsun, Balıkesir, Tekirdağ, Sakarya, Denizli, Muğla, Eskişehir, Mardin, Trabzon, Malatya, Ordu, Erzurum,
      Sivas, Tokat, Edirne, Çorum, Rize, Bolu, Kadıköy, Üsküdar, Çankaya, Bornova
    model: {adjective: Turkish, address: '{street} Sokak {number}, {town}', word: '[A-ZÇİÖŞÜ] [a-zçğıöşü]{2,11}'}

rules:
  - id: tr-identity-number
    type: ID
    pattern: '\b[1-9]\d\d ?\d{3} ?\d{3} ?\d\d\b'
    near: [kimlik*, kimliği*, tckn, t.c]
    standalone: true
    examples:
      match: ['T.C. kimlik numaram «17291716060»']
      ignore: ['sipariş 17291716060']
  - id: tr-identity-number-checked
    type: ID
    pattern: '\b[1-9]\d{10}\b'
    near: [tc, tcm]  # too short to go by without the checksum
    check: stdnum.tr.tckimlik
    standalone: true
    examples:
      match: ['tc «17291716060»']
      ignore: ['tc 17291716050']
  - id: tr-tax-number
    type: ID
    pattern: '\b\d{10}\b'
    near: [vergi, vkn]
    check: stdnum.tr.vkn
    standalone: true
    examples:
      match: ['vergi no «4540536920»']
      ignore: ['vergi 4540536921']
