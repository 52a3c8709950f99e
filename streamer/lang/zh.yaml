# Chinese. en.yaml explains the format.
titles:
  attached:
    f: 女士, 小姐
    any: 先生, 老师, 老師, 医生, 经理, 教授
months: 一月, 二月, 三月, 四月, 五月, 六月, 七月, 八月, 九月, 十月, 十一月, 十二月
date_words: 号, 號, 星, 期, 周
digits: 零/〇, 一/幺, 二, 三, 四, 五, 六, 七, 八, 九
street_words: 号楼, 号, 单元, 室, 楼, 层, 座, 栋

fields:
  SECRET: 密码, 密碼, 口令, 密钥, 私钥
  PERSON: 姓名, 姓氏, 收件人, 收货人, 联系人, 聯絡人, 持卡人, 开户名
  given_names: 名, 名字
  family_names: 姓, 姓氏
  USERNAME: 用户名, 用戶名, 登录名, 昵称, 微信号
  EMAIL: 邮箱, 电子邮件, 電子郵件, 信箱
  PHONE: 电话, 電話, 手机, 手機, 手机号, 手机号码, 电话号码, 手機號碼, 電話號碼
  ADDRESS: 地址, 住址, 邮编, 邮政编码, 郵遞區號
  BIRTH_DATE: 出生日期, 出生年月, 生日
  LOCATION: 纬度, 经度, 经纬度, 經度
  CARD: 卡号, 卡號, 银行卡, 信用卡
  ID: 身份证, 身份证号, 身份证号码, 身分證字號, 证件号, 证件号码, 护照号, 护照号码, 驾驶证号, 社保号, 车牌, 车牌号
  ACCOUNT: 账号, 帐号, 帳號, 会员号, 客户编号, 保单号, 病历号, 工号, 学号
  codes: 验证码, 驗證碼
  people: 客户, 客戶, 患者, 寄件人, 申请人, 负责人, 收款人, 付款人, 乘客
  roles: 客服, 用户, 系统, 助手, 管理员
  hints: 名字, 备注, 留言, 回答
  messages: 消息, 内容, 正文, 訊息
  speech: 内容, 发言, 问题
  speakers: 说话人, 发言人, 角色, 发送者
  chats: 对话, 聊天记录, 消息列表
  machine: 时间, 时间戳, 版本, 耗时, 数量
  fillers: 号码, 號碼

cues:
  phone: 电话, 電話, 手机, 手機, 短信, 致电, 联系方式, 打给我
  birth: 出生, 生日, 生于
  card: 卡
  document: 护照, 護照, 驾驶证, 驾照, 通行证, 证件号, 身分證
  plate: 车牌, 車牌
  is: 是, 为, 為
  password: 密码, 密碼, 口令
  pin: 验证码, 驗證碼, 校验码, 动态码, 安全码
  account: 账号, 帐号, 帳號, 会员号, 客户编号, 保单号
  bank_account: 账户, 帐户, 帳戶
  postcode: 邮编, 邮政编码
  post_box: 邮政信箱
  last_digits: 尾号, 尾號, 后四位, 末四碼
  number: 号码, 编号
  reference: 订单, 订单号, 订单编号, 訂單, 訂單編號, 快递单号, 运单号, 发票号, 商品编号, 工单号, 流水号, 序列号, 错误码, 航班
  user: 用户, 用戶
  quantity: 多少个, 多少钱, 多少人, 几个, 几位, 几张, 幾個  # 多少 alone also asks for a phone number

locales:
  zh_CN:
    script: CJK
    address_clues: '[省路街座]'
    name_starts:  # any one or two of them make a given name
      f: 文子嘉思晓雨欣宁安晨佳一清新乐天海春永明瑞亦心书景若婷怡雅静丽芳敏慧琳雪梅兰萍玲娟艳秀淑美萱涵妍诗梦瑶琪悦颖洁倩莹薇蕾月彤璐丹燕
      m: 文子嘉思晓雨欣宁安晨佳一清新乐天海春永明瑞亦心书景若伟强军杰涛浩宇轩俊志建国德成峰鹏飞斌辉刚勇毅博泽凯翔哲睿航东平华荣庆立家振锋磊
    model: {adjective: Chinese, address: '{town}市{street}路{number}号', word: "[\u4e00-\u9fff]{1,2}"}
  zh_TW:
    script: CJK
    address_clues: '[巷弄號縣鄉]'
  zh_Latn: {prior: -1.5, domains: cn}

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
  - id: tw-identity-number
    type: ID
    pattern: '\b[A-Z][1289]\d{8}\b'
    near: [身分證, 身份證, 身份证, 居留證]
    examples:
      match: ['身分證字號«A123456789»']
      ignore: ['訂單A123456789']
