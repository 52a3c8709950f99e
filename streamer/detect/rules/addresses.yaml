# The parts of postal addresses that have a fixed shape.
- id: postal-code-marked
  type: ADDRESS
  keywords: [〒, c.p., '{{postcode}}']
  pattern: '(?:〒 ?|\bC\.P\.:? ?|(?i:{{postcode}}{{gap}}))(\d{3}-\d{4}|\d{5,6}(?:-\d{4})?)\b'
  not_after: '(?i)\.zip\W*'
  examples:
    match: ['〒«100-0001»', 'my zip code is «94107»']
    ignore: ['wrote export.zip 48213 bytes']

- id: post-office-box
  type: ADDRESS
  keywords: ['{{post_box}}']
  pattern: '(?i){{post_box}} ?(\d+)'
  examples:
    match: ['send it to P.O. Box «114»']

- id: street
  type: ADDRESS
  forms:
    - ['\b\d{1,6}[A-Za-z]? (?:(?:[A-Z][a-z]+|[NSEW]\.?|\d+(?:st|nd|rd|th)) ){1,3}(?:Street|St|Avenue|Ave|Road|Rd|Lane|Ln|Boulevard|Blvd|Terrace|Parkway)\b', "('«12 Hill St»')"]
    - ['\b\d{1,6}[A-Za-z]? (?:[A-Z][a-z]+ ){1,3}(?:Drive|Court|Ct|Close|Crescent|Nagar|Marg)(?:$|\b)', 'to «31 Larch Close» please']
    - ['[A-ZÄÖÜ][a-zA-Zäöüß-]+(?:[sS]tra(?:ß|ss)e|[sS]tr\.|[gG]asse|[aA]llee|weg|straat|laan) \d{1,4}[a-z]?\b', 'in der «Lindenstraße 14»,']
    - ['\b(?:Calle|Avenida|Calzada|Privada|Rua) (?:[\wÀ-ɏ.]+,? ){1,5}\d{1,5}\b', '«Calle 5 de Mayo 123», Centro']
  ignore: ['12 items in the street', '08:19:33 Google Drive']
  not_after: '\d[:.,]'
