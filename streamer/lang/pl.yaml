# Polish. en.yaml explains the format.
titles:
  before:
    m: pana, panu, panem  # not pan, which is a Chinese family name
    f: pani, panią, panna
    any: mgr, inż, doktor, profesor
months: styczeń/stycznia/sty, luty/lutego/lut, marzec/marca/mar, kwiecień/kwietnia/kwi, maj/maja,
  czerwiec/czerwca/cze, lipiec/lipca/lip, sierpień/sierpnia/sie, wrzesień/września/wrz,
  październik/października/paź, listopad/listopada/lis, grudzień/grudnia/gru
date_words: r, roku, dnia, poniedziałek, wtorek, środa, środę, czwartek, piątek, sobota, sobotę, niedziela, niedzielę
digits: zero, jeden, dwa, trzy, cztery, pięć, sześć, siedem, osiem, dziewięć
street_words: ulica, ulicy, ul, aleja, aleje, plac, osiedle, os, rondo, lokal, lok, mieszkanie

fields:
  SECRET: hasło, klucz prywatny, klucz api
  PERSON: imię, imiona, nazwisko, nazwisko panieńskie, nazwisko rodowe, imię ojca, imię matki
  given_names: imię, imiona
  family_names: nazwisko
  USERNAME: użytkownik, nazwa użytkownika
  EMAIL: poczta elektroniczna
  PHONE: telefon, numer telefonu, nr telefonu, telefon komórkowy, komórka
  ADDRESS: adres, adres zamieszkania, adres zameldowania, adres dostawy, ulica, kod pocztowy, numer domu,
    numer mieszkania
  BIRTH_DATE: data urodzenia, urodziny
  LOCATION: szerokość geograficzna, długość geograficzna
  CARD: numer karty, nr karty, karta kredytowa
  ID: pesel, dowód osobisty, numer dowodu, nr dowodu, paszport, numer paszportu, prawo jazdy, numer rejestracyjny
  ACCOUNT: numer konta, nr konta, numer rachunku, nr rachunku, numer klienta, nr klienta, numer polisy
  codes: kod weryfikacyjny, kod blik
  people: klient, pacjent, odbiorca, nadawca, pracownik, właściciel, kupujący, sprzedawca, lekarz
  also_software: klient
  roles: konsultant, konsultantka, asystent, poniedziałek, wtorek, czwartek
  hints: nazwa, uwagi, komentarz, odpowiedź
  messages: wiadomość, treść, tekst
  speech: treść, tekst, pytanie
  speakers: mówca, nadawca
  chats: wiadomości, rozmowa, transkrypcja
  machine: czas, wersja, rozmiar
  fillers: numer, wartość

cues:
  phone: telefonu, telefonem, komórk*, zadzwoń*, zadzwon*, dzwonić, mój numer, moj numer, pod numer*
  birth: urodzenia, urodzon*, urodził*, urodzin*, ur.
  card: karta, karty, kartą, kartę
  document: paszport*, dowód osobisty, dowodu osobistego, numer dowodu, nr dowodu, prawo jazdy, prawa jazdy
  plate: rejestracyjn*, nr rej
  is: to, jest, brzmi
  password: hasło, haslo
  pin: kod weryfikacyjny, kod blik, kod sms, kod autoryzacyjny, kod dostępu
  account: numer konta, nr konta, numer rachunku, nr rachunku, numer klienta, nr klienta, numer polisy, nr polisy,
    numer umowy, numer rezerwacji
  bank_account: konto, rachunek
  postcode: kod pocztowy
  post_box: skrytka pocztowa
  last_digits: z końcówką, o końcówce, kończąca się na, ostatnie cztery cyfry
  number: numer
  reference: zamówieni*, zamowieni*, faktur*, przesyłk*, produktu, zgłoszeni*, numer seryjny, błąd, błędu
  user: użytkownik*
  quantity: ile, ilu

locales:
  pl_PL:
    prior: -2
    domains: pl
    clues: '[ąęłńśźż]|\w(?:[sc]k[ia]|wicz|czyk|ych|ego)\b|[rcs]z[ey]'
    common_words: i, w, z, na, do, nie, się, to, że, jest, jestem, oraz, przez, dla, nazywam, pan, pani, dzień, o, od,
      po, za, jak, ale, co, tak, jego, jej, był, była, są, czy, już, tym, ze, który, która, roku, mam, proszę, jako, a
    address_clues: '(?i)[ąęłńśźż]|\b(?:ul\.|ulica|\d\d-\d{3} \D)'
    family_list: unisex_last_names
    name_endings: {f: a}
    towns: Warszawa, Kraków, Wrocław, Łódź, Poznań, Gdańsk, Szczecin, Bydgoszcz, Lublin, Białystok, Katowice, Gdynia,
      Częstochowa, Radom, Rzeszów, Toruń, Sosnowiec, Kielce, Gliwice, Olsztyn, Zabrze, Bytom, Rybnik, Opole, Tychy,
      Elbląg, Płock, Tarnów, Koszalin, Kalisz, Legnica, Słupsk, Konin, Siedlce, Piła, Suwałki
    streets: Polna, Leśna, Słoneczna, Krótka, Szkolna, Ogrodowa, Lipowa, Łąkowa, Brzozowa, Kwiatowa, Kościelna, Sosnowa,
      Zielona, Parkowa, Akacjowa, Kolejowa, Długa, Sportowa, Spacerowa, Wiejska, Dębowa, Cicha, Spokojna, Klonowa,
      Mickiewicza, Kościuszki, Słowackiego, Sienkiewicza, Kopernika, Reymonta, Chopina, Prusa, Matejki, Konopnickiej
    model: {adjective: Polish, address: 'ul. {street} {number}, {town}', word: '[A-ZŁŚŻ] [a-ząćęłńóśźż]{2,11}'}

rules:
  - id: pl-pesel
    type: ID
    pattern: '\b\d{11}\b'
    near: [pesel*]
    standalone: true
    examples:
      match: ['mój PESEL to «44051401359»']
      ignore: ['zamówienie 44051401359']
  - id: pl-pesel-checked
    type: ID
    pattern: '\b\d{11}\b'
    near: [urodzon*, urodzenia, zamieszka*, pacjent*, ewidencyjn*]
    check: stdnum.pl.pesel
    standalone: true
    examples:
      match: ['pacjent «44051401359»']
      ignore: ['pacjent 44051401358']
  - id: pl-nip
    type: ID
    pattern: '\b(?:\d{10}|\d{3}-\d{3}-\d\d-\d\d|\d{3}-\d\d-\d\d-\d{3})\b'
    near: [nip]
    check: stdnum.pl.nip
    examples:
      match: ['NIP «856-734-62-15»']
      ignore: ['NIP 8567346216', 'faktura 8567346215']
  - id: pl-identity-card
    type: ID
    pattern: '\b[A-Z]{3} ?\d{6}\b'
    near: [dowód, dowod, dowodu, dowodem]
    standalone: true
    examples:
      match: ['dowód «ABA 300000»']
      ignore: ['faktura ABA 300000']
  - id: pl-postcode
    type: ADDRESS
    pattern: '\b\d\d-\d{3}\b'
    near: [kod pocztowy]
    standalone: true
    examples:
      match: ['kod pocztowy «00-950»']
      ignore: ['strony 10-120']
