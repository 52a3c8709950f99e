# Japanese. en.yaml explains the format.
titles:
  attached:
    m: くん
    any: さん, さま, 様, 殿, 氏, ちゃん, 先生, -san
months: 一月, 二月, 三月, 四月, 五月, 六月, 七月, 八月, 九月, 十月, 十一月, 十二月
digits: 〇/ゼロ, 一, 二, 三, 四, 五, 六, 七, 八, 九
street_words: 丁目, 番地, 番, 号室, 号, 室, 階, 条, ハイツ, コーポ, マンション, アパート, ビル, パレス, コート, タワー, パーク, シティ

fields:
  SECRET: パスワード, 暗証番号
  PERSON: 氏名, 名前, お名前, フリガナ
  USERNAME: ユーザー名
  EMAIL: メール, メールアドレス
  PHONE: 電話, 電話番号
  ADDRESS: 住所, 郵便番号
  BIRTH_DATE: 生年月日
  CARD: カード番号
  ID: my number, マイナンバー
  ACCOUNT: 口座番号
  people: 担当者, 顧客

cues:
  phone: 電話, 携帯, 連絡先
  birth: 生年月日, 誕生日, 生まれ
  card: カード
  document: パスポート, 旅券
  is: は, が
  password: パスワード
  pin: 暗証番号, 認証コード, 確認コード
  account: 口座番号, 会員番号
  postcode: 〒
  last_digits: 下4桁

rules:
  - id: jp-my-number
    type: ID
    pattern: '\b\d{4}[ -]\d{4}[ -]\d{4}\b'
    not_after: '\d '
    check: stdnum.jp.in_
    standalone: true
    prose_only: true
    examples:
      match: ['«6214 9832 0257»']
      ignore: ['6214 9832 0258']
  - id: jp-number-named
    type: ID
    pattern: '\b\d{4}[ -]?\d{4}[ -]?\d{4}\b'
    near: [my number, マイナンバー, 個人番号, 免許]
    standalone: true
    examples:
      match: ['マイナンバーは«1234 5678 9018»です']
      ignore: ['注文 1234 5678 9018']
  - id: jp-plate
    type: ID
    pattern: '[一-鿿]{2} ?\d{3} ?[あ-ん] ?\d\d?-\d\d\b'
    examples:
      match: ['«品川 300 あ 12-34»']
