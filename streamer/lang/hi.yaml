# Hindi, and the English of India. en.yaml explains the format.
titles:
  before:
    m: shri, श्री
    f: smt, श्रीमती, सुश्री
    any: डॉ, डॉक्टर, प्रोफेसर
  after:
    any: ji, जी
months: जनवरी, फ़रवरी/फरवरी, मार्च, अप्रैल, मई, जून, जुलाई, अगस्त, सितंबर/सितम्बर, अक्टूबर/अक्तूबर, नवंबर/नवम्बर, दिसंबर/दिसम्बर
date_words: को, सन
digits: शून्य, एक, दो, तीन, चार, पाँच/पांच, छह/छः, सात, आठ, नौ
street_words: nagar, marg, ganj, zila, chowk, colony, sector, plot, मार्ग, नगर, रोड, गली

fields:
  SECRET: पासवर्ड, कूटशब्द
  PERSON: पूरा नाम, पहला नाम, प्रथम नाम, अंतिम नाम, उपनाम, कुलनाम, पिता का नाम, माता का नाम, पति का नाम, ग्राहक का नाम,
    मरीज का नाम, आवेदक का नाम
  given_names: पहला नाम, प्रथम नाम
  family_names: अंतिम नाम, उपनाम, कुलनाम
  USERNAME: उपयोगकर्ता, उपयोगकर्ता नाम, यूज़रनेम, यूजरनेम
  EMAIL: ईमेल, ईमेल पता
  PHONE: फ़ोन, फोन, मोबाइल, दूरभाष
  ADDRESS: पता, पिन कोड, डाक कोड
  BIRTH_DATE: जन्म तिथि, जन्म दिनांक, जन्म की तारीख, जन्मदिन
  LOCATION: अक्षांश, देशांतर
  CARD: कार्ड नंबर, कार्ड संख्या, क्रेडिट कार्ड, डेबिट कार्ड
  ID: aadhaar, aadhar, pan card, आधार, आधार कार्ड, पैन, पैन कार्ड, पासपोर्ट, मतदाता पहचान पत्र, ड्राइविंग लाइसेंस
  ACCOUNT: खाता संख्या, खाता नंबर, ग्राहक संख्या, पॉलिसी नंबर, upi id
  codes: ओटीपी, पिन, सत्यापन कोड
  people: ग्राहक, मरीज, रोगी, प्राप्तकर्ता, प्रेषक, कर्मचारी, आवेदक, खाताधारक, लाभार्थी
  name_parts: नाम
  roles: एजेंट, सहायक, सिस्टम, सोमवार, मंगलवार, बुधवार, गुरुवार, शुक्रवार, शनिवार, रविवार
  hints: नाम, टिप्पणी, उत्तर
  messages: संदेश
  speech: संदेश, प्रश्न
  speakers: वक्ता, प्रेषक
  chats: बातचीत, संवाद, वार्तालाप
  machine: समय, संस्करण
  fillers: नंबर, संख्या, क्रमांक

cues:
  phone: फ़ोन, फोन, मोबाइल, दूरभाष, कॉल, संपर्क, मेरा नंबर, व्हाट्सएप, mera number
  birth: जन्म*, पैदा, janm tithi, janam tithi
  card: कार्ड
  document: pan card, पासपोर्ट, पैन, ड्राइविंग लाइसेंस, पहचान पत्र
  plate: गाड़ी नंबर, गाड़ी का नंबर, वाहन संख्या
  is: है, hai
  password: पासवर्ड
  pin: ओटीपी, पिन, सत्यापन कोड
  account: ifsc, खाता संख्या, खाता नंबर, खाता क्रमांक, अकाउंट नंबर, ग्राहक संख्या, पॉलिसी नंबर
  bank_account: खाता, खाते, khata
  postcode: पिन कोड
  post_box: पोस्ट बॉक्स
  last_digits: अंतिम चार अंक, आखिरी चार अंक
  number: नंबर, संख्या
  reference: ऑर्डर, आर्डर, टिकट, चालान, बिल नंबर, ट्रैकिंग, उत्पाद
  user: उपयोगकर्ता, यूज़र, यूजर
  quantity: कितना, कितने, कितनी, kitna, kitne, kitni

locales:
  en_IN:
    domains: in
    clues: '[\u0900-\u097f₹]'
    common_words: +91, shri, smt, aadhaar, ifsc, upi, inr, rs, ji, nagar, india
    address_clues: '(?<!\d)\d{6}(?!\d)|\bH\. ?No'
    model: {adjective: Indian, address: '{number} {street} Marg, {town}', word: '[A-Z] [a-z]{2,11}'}
  hi_IN:
    script: DEVANAGARI
    neighbours: mr_IN, ne_NP
    model: {adjective: Hindi, address: '{number} {street} मार्ग, {town}', word: "[\u0905-\u0939] [\u0901-\u094d]{1,9}"}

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
