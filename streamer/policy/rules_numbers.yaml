# Cards, accounts and dates.
- id: card
  type: CARD
  pattern: '\b(?:\d{13,19}|\d{4}(?:(?:[ .-]|  |\r?\n)\d{3,6}){2,4})\b'
  check: card
  standalone: true
  examples:
    match: ['paid with «4111 1111 1111 1111».Then', '«378282246310005»', 'カード«４１１１１１１１１１１１１１１１»で']
    ignore: ['4111 1111 1111 1112', 'blk_-4111111111111111', '0.4111111111111111']

- id: card-named
  type: CARD
  pattern: '(?:\b|_)(\d{12,19}|\d{4}(?:[ -]\d{4}){3})\b'
  near: [card, cards, cc, pan, visa, mastercard, amex, maestro, karte, kreditkarte, tarjeta, カード, 卡]
  not_after: '(?i)(?:id|at|ts|time|order|ref)[ =:#]+|[0-9a-f]-'
  examples:
    match: ['card «5018 1234 5678 9012» declined']
    ignore: ['offset 501812345678']

- id: iban
  type: IBAN
  pattern: '(?i)\b[a-z]{2}\d\d(?:[a-z0-9]{11,30}|(?:(?:[ -]|\r?\n)[a-z0-9]{4}){2,7}(?:[ -][a-z0-9]{1,3})?)\b'
  check: iban
  examples:
    match: ['TO «DE89 3704 0044 0532 0130 00» NOW', '«GB82WEST12345698765432»']
    ignore: ['DE89 3704 0044 0532 0130 01']

- id: account-named
  type: ACCOUNT
  pattern: '(?i)(?:\b(?:account|acct|a/c|routing|policy|member(?:ship)?|claim|loan|passport|licen[sc]e|patient|employee|insurance|booking|confirmation|reservation|customer|tax|medicare|frequent flyer) *(?:numbers?|no\b\.?|nr\b\.?|num\b|#)|\b(?:policy|member|claim|patient|employee|tax) *id\b|\b(?:iban|mrn|pnr|bank account|sort code|ifsc|kontonummer|kundennummer|clabe|n[uú]mero de (?:cuenta|p[oó]liza|cliente))\b|口座番号|会員番号|账号|帐号)(?: +(?:is|was|ist|lautet|es)\b|は|是)?[\s:#=-]*((?:[a-z]{1,4}[ -]?)?\d[a-z0-9]*(?:(?:- *| )\d[a-z0-9]*)*)'
  check: three_digits
  examples:
    match: ['my policy number is «ab 123 456» thanks', 'Kontonummer «12345678»', '口座番号は«1234567»です']
    ignore: ['the account number is wrong', 'claim number 2 of 3']

- id: account-digits
  type: ACCOUNT
  pattern: '(?i)\b(?:account|acct|routing|konto|cuenta):? #?(\d{8,18})\b'
  standalone: true
  examples:
    match: ['payout to account «004512339871» failed']
    ignore: ['account 88213 created']

- id: last-digits
  type: ACCOUNT
  pattern: '(?i)(?:\b(?:ending(?: in| with)?|ends (?:in|with)|terminada en|endet auf|last (?:four|4)(?: digits)?(?: are| is|:)?) +|(?:\*{3,}|x{3,})[ *x-]*|下4桁は?|尾号是?)(\d{4})\b'
  not_after: '(?i)(?:year|period|quarter|season|term) ending (?:in |with )?'
  examples:
    match: ['the card ending in «4242»', 'XXX-XX-«6789»']
    ignore: ['the year ending in 2024']

- id: birth-date
  type: DATE
  pattern: '(?i)\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d\d?(?:st|nd|rd|th|\.)?[ -](?:de |of )?(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|abr|ago|dic)[a-z]*\.?,?[ -](?:del? )?\d{4}|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d\d?(?:st|nd|rd|th)?,? \d{4})\b|(?:\d{4}|(?:昭和|平成|令和)\d\d?)年\d\d?月\d\d?[日号]'
  not_after: '(?i)\b(?:at|updated|changed|verified)[ =:]+'
  near: [dob, d.o.b, born, birth, birthday, birthdate, geboren, geb, geburtsdatum, geburtstag, nacimiento, nacido,
         nacida, nací, 生年月日, 誕生日, 生まれ, 出生, 生日]
  examples:
    match: ['(dob «03/14/1985»)', 'born on «3 March 1985»', '生年月日は«1985年3月14日»です']
    ignore: ['deployed 2026-03-14']

- id: numeric-date
  type: DATE
  pattern: '\b(\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d)(?:$|[^\d :T]| $| \D)'
  standalone: true
  prose_only: true
  examples:
    match: ['admitted «14/03/2019» with fever']
    ignore: ['14/03/2019 10:15:00 started']
