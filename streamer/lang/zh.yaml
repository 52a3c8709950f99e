# Chinese. en.yaml explains the format.
titles:
  attached:
    f: 女士, 小姐
    any: 先生, 老师
months: 一月, 二月, 三月, 四月, 五月, 六月, 七月, 八月, 九月, 十月, 十一月, 十二月
digits: 零/〇, 一/幺, 二, 三, 四, 五, 六, 七, 八, 九
street_words: 号楼, 号, 单元, 室, 楼, 层, 座, 栋

fields:
  SECRET: 密码
  PERSON: 姓名, 收件人, 联系人
  USERNAME: 用户名
  EMAIL: 邮箱
  PHONE: 电话, 手机, 手机号
  ADDRESS: 地址, 邮编
  BIRTH_DATE: 出生日期, 生日
  CARD: 卡号
  ID: 身份证, 身份证号, 车牌, 车牌号
  ACCOUNT: 账号
  codes: 验证码
  people: 客户

cues:
  phone: 电话, 手机, 短信
  birth: 出生, 生日
  card: 卡
  document: 护照, 驾驶证
  is: 是, 为
  password: 密码
  pin: 验证码
  account: 账号, 帐号
  last_digits: 尾号

rules:
  - id: cn-resident-id
    type: ID
    pattern: '\b[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]\b'
    standalone: true
    examples:
      match: ['身份证«11010519491231002X»已验证']
      ignore: ['176104932871500000']
  - id: cn-plate
    type: ID
    pattern: '[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z][· -]?[A-Z0-9]{2,3}\d\d[A-Z0-9]\b'
    examples:
      match: ['车牌«京A12345»']
