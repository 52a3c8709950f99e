# Japanese. en.yaml explains the format.
titles:
  attached:
    m: くん
    any: さん, さま, 様, 殿, 氏, ちゃん, 先生, -san
months: 一月, 二月, 三月, 四月, 五月, 六月, 七月, 八月, 九月, 十月, 十一月, 十二月
date_words: 火, 水, 木, 金, 土, 曜
digits: 〇/ゼロ, 一, 二, 三, 四, 五, 六, 七, 八, 九
street_words: 丁目, 番地, 番, 号室, 号, 室, 階, 条, ハイツ, コーポ, マンション, アパート, ビル, パレス, コート, タワー, パーク, シティ

fields:
  SECRET: パスワード, 暗証番号, 秘密鍵
  PERSON: 氏名, 名前, お名前, フリガナ, ふりがな, 姓, 名字, 苗字, 顧客名, 患者名, 担当者名, 宛名, 口座名義
  given_names: 名, 名前
  family_names: 姓, 苗字
  USERNAME: ユーザー名, ユーザ名, ログイン名, ニックネーム
  EMAIL: メール, メールアドレス
  PHONE: 電話, 電話番号, 携帯, 携帯番号, 連絡先
  ADDRESS: 住所, 郵便番号, お届け先, 番地
  BIRTH_DATE: 生年月日, 誕生日
  LOCATION: 緯度, 経度
  CARD: カード番号
  ID: my number, マイナンバー, 個人番号, 旅券番号, パスポート番号, 免許証番号, 基礎年金番号, 保険証番号
  ACCOUNT: 口座番号, 会員番号, 顧客番号, お客様番号, 社員番号, 証券番号, 患者番号
  codes: 認証コード, 確認コード, セキュリティコード
  people: 担当者, 顧客, 患者, 受取人, 差出人, 申込者, 契約者, 購入者
  roles: お客様, オペレーター, システム, 管理者
  hints: 備考, コメント, 回答
  messages: メッセージ, 本文, 内容
  speech: 本文, 発話, 発言, 質問
  speakers: 話者, 発言者, 送信者
  chats: 会話, 対話, 会話履歴
  machine: 日時, 時刻, バージョン, 件数
  fillers: 番号

cues:
  phone: 電話, 携帯, 連絡先
  birth: 生年月日, 誕生日, 生まれ
  card: カード
  document: パスポート, 旅券, 免許証, 在留カード, 保険証
  plate: ナンバープレート, 車両番号
  is: は, が
  password: パスワード
  pin: 暗証番号, 認証コード, 確認コード, 認証番号, セキュリティコード
  account: 口座番号, 会員番号, 顧客番号, お客様番号, 証券番号, 契約番号, 予約番号
  bank_account: 口座
  postcode: 〒, 郵便番号
  post_box: 私書箱
  last_digits: 下4桁, 下四桁, 末尾4桁
  number: 番号
  reference: 注文番号, 請求書番号, 伝票番号, 追跡番号, 商品番号, 型番, 製造番号, 受付番号, エラーコード
  user: ユーザー, ユーザ
  quantity: いくつ, いくら, 何個, 何名, 何人, 何枚

locales:
  ja_JP:
    script: CJK
    address_clues: '[都府町丁番]'
    name_endings: {f: 子美香奈菜花恵, m: 郎太介夫男彦也}
    names:
      f: 愛, 彩, 恵, 綾, 咲, 葵, 遥, 舞, 萌, 瞳
      m: 健, 浩, 隆, 翔, 誠, 亮, 修, 明, 武, 剛, 進, 清, 茂, 博, 勇, 実
    name_starts:
      f: 愛彩恵真由千友知智直美裕優陽春夏秋雪花桃理里麻奈紀佳絵綾静詩沙晴瑞結玲和幸明純史咲琴
      m: 健浩隆雄翔大拓直和正秀俊康達哲智裕良光信義勝孝英幸貴洋亮慎圭啓修昭克泰龍悠陽優誠
      family: 山田中小大高松竹梅杉森北南東西上下内宮石岩川池井村野原藤木桜青赤黒白金水長平古新今本吉福富永久浅深荒秋春熊栗柳菊片横坂岡島浜谷星堀
    name_ends:
      f: 子, 美, 香, 奈, 菜, 花, 華, 恵, 江, 代, 織, 音, 乃, 穂, 里, 紀, 佳, 実, 帆, 希
      m: 太, 郎, 介, 也, 一, 二, 樹, 彦, 夫, 男, 司, 平, 人, 之, 志, 明, 輝, 吾, 治, 弘, 太郎, 一郎
      family: 田, 川, 村, 山, 野, 本, 井, 木, 島, 原, 沢, 崎, 岡, 谷, 口, 橋, 林, 森, 内, 下, 上, 西, 尾, 瀬, 浦, 部, 倉, 塚, 江, 垣,
        松, 永, 石, 坂, 畑, 辺, 沼, 池, 宮, 城
    towns: 札幌, 函館, 旭川, 青森, 盛岡, 仙台, 秋田, 山形, 水戸, 宇都宮, 前橋, 高崎, 川越, 川口, 千葉, 船橋, 松戸, 横浜,
      川崎, 相模原, 藤沢, 鎌倉, 新潟, 富山, 金沢, 福井, 長野, 松本, 岐阜, 静岡, 浜松, 名古屋, 豊田, 岡崎, 大津, 大阪, 豊中,
      神戸, 姫路, 西宮, 奈良, 岡山, 倉敷, 広島, 福山, 高松, 松山, 高知, 福岡, 北九州, 長崎, 熊本, 大分, 宮崎, 鹿児島, 那覇
    streets: 中央, 本郷, 青葉, 若葉, 緑ヶ丘, 桜ヶ丘, 旭ヶ丘, 富士見, 大手, 駅前, 城山, 城南, 城北, 清水, 高砂, 松原, 平和,
      昭和, 春日, 八幡, 天神, 住吉, 山手, 大宮, 栄, 泉, 錦, 末広, 弥生, 日の出, 朝日, 東山, 西山, 北野, 南台, 中島, 中山,
      中野, 上野, 大久保, 吉田, 本田, 新田, 神田, 赤坂, 青山, 銀座, 高田, 小松, 若松, 長池, 大塚
    model: {adjective: Japanese, address: '{town}市{street}町{number}番地', word: "[\u4e00-\u9fff]{1,3}"}
  # Faker's readings of the same names.
  ja_Hira: {script: HIRAGANA}
  ja_Kana: {script: KATAKANA}
  ja_Latn: {prior: -1.5, domains: jp}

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
