# Hindi, and the English of India. en.yaml explains the format.
titles:
  before:
    m: shri, श्री
    f: smt, श्रीमती, सुश्री
    any: डॉ
  after:
    any: ji, जी
months: जनवरी, फ़रवरी/फरवरी, मार्च, अप्रैल, मई, जून, जुलाई, अगस्त, सितंबर/सितम्बर, अक्टूबर/अक्तूबर, नवंबर/नवम्बर, दिसंबर/दिसम्बर
digits: शून्य, एक, दो, तीन, चार, पाँच/पांच, छह/छः, सात, आठ, नौ
street_words: nagar, marg, ganj, zila, chowk, colony, sector, plot, मार्ग, नगर, रोड, गली

fields:
  ID: aadhaar, aadhar

cues:
  document: pan card
  account: ifsc

rules:
  - id: in-aadhaar
    type: ID
    pattern: '\b[2-9]\d{3}[ -]\d{4}[ -]\d{4}\b'
    not_after: '\d '
    check: stdnum.in_.aadhaar
    standalone: true
    examples:
      match: ['«2341 2341 2346»']
      ignore: ['2341 2341 2347']
  - id: in-aadhaar-named
    type: ID
    pattern: '\b\d{4}[ -]?\d{4}[ -]?\d{4}\b'
    near: [aadhaar, aadhar, uidai, uan, आधार]
    standalone: true
    examples:
      match: ['aadhaar «234123412347»']
      ignore: ['read 234123412347 bytes']
  - id: in-pan
    type: ID
    pattern: '\b(?:\d\d)?[A-Z]{3}[ABCFGHJLPT][A-Z]\d{4}[A-Z](?:\dZ[0-9A-Z])?\b'
    examples:
      match: ['PAN «ACUPA7085R»', '«27AAPFU0939F1ZV»']
      ignore: ['ERROR1234']
  - id: in-plate
    type: ID
    pattern: '\b(?:AP|AS|BR|CH|DL|GA|GJ|HR|JH|KA|KL|MH|MP|OD|PB|RJ|TN|TS|UK|UP|WB)[ -]?\d\d[ -]?[A-Z]{1,3}[ -]?\d{4}\b'
    examples:
      match: ['«MH 12 AB 1234»']
