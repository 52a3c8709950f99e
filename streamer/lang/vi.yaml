# Vietnamese. en.yaml explains the format.
titles:
  before:
    m: ông, chú, thầy  # not anh, which is a name too
    f: bà, chị, cô
months: tháng một/tháng giêng, tháng hai, tháng ba, tháng tư, tháng năm, tháng sáu, tháng bảy, tháng tám, tháng chín,
  tháng mười, tháng mười một, tháng mười hai/tháng chạp
date_words: ngày, tháng, năm, thứ, hai, ba, tư, sáu, bảy, chủ, nhật
digits: không, một, hai, ba, bốn, năm, sáu, bảy, tám, chín
street_words: đường, phố, ngõ, ngách, hẻm, số, phường, quận, huyện, xã, thị, trấn, tỉnh, tp, tầng, thôn, ấp

# Field names lose their accents, and most single syllables would then be English words.
fields:
  SECRET: mật khẩu, khóa bí mật
  PERSON: họ tên, họ và tên, tên đầy đủ, tên đệm, tên khách hàng, tên bệnh nhân, tên người nhận, chủ tài khoản
  given_names: tên
  family_names: họ
  USERNAME: tên đăng nhập, tên người dùng, người dùng
  EMAIL: thư điện tử
  PHONE: điện thoại, số điện thoại, sđt, di động
  ADDRESS: địa chỉ, địa chỉ giao hàng, thường trú, tạm trú, mã bưu chính, mã bưu điện
  BIRTH_DATE: ngày sinh, năm sinh, sinh nhật
  LOCATION: vĩ độ, kinh độ, tọa độ
  CARD: số thẻ, thẻ tín dụng
  ID: số cccd, số cmnd, căn cước, căn cước công dân, số định danh, hộ chiếu, mã số thuế, biển số, biển số xe
  ACCOUNT: số tài khoản, mã khách hàng, số hợp đồng, mã bệnh nhân, mã nhân viên
  codes: mã xác thực, mã xác minh, mã xác nhận
  people: khách hàng, bệnh nhân, người nhận, người gửi, nhân viên, người mua, người bán, người liên hệ
  hints: ghi chú, bình luận, trả lời
  messages: tin nhắn, nội dung
  speech: nội dung, câu hỏi
  speakers: người nói, người gửi, vai trò
  chats: hội thoại, cuộc trò chuyện
  machine: thời gian, phiên bản, kích thước

cues:
  phone: điện thoại, dien thoai, sđt, di động, gọi cho, gọi lại, liên hệ, zalo, số của tôi
  birth: ngày sinh, ngay sinh, sinh ngày, sinh ngay, sinh nhật
  card: thẻ
  document: hộ chiếu, ho chieu, bằng lái, giấy phép lái xe, gplx
  plate: biển số, bien so, biển kiểm soát
  is: là, của tôi là, của bạn là, của mình là, của em là
  password: mật khẩu, mat khau
  pin: mã xác thực, mã xác minh, mã xác nhận, mã bảo mật
  account: số tài khoản, so tai khoan, mã khách hàng, số hợp đồng, mã đặt chỗ
  bank_account: tài khoản, stk
  postcode: mã bưu chính, mã bưu điện
  post_box: hộp thư số
  last_digits: số đuôi, đuôi, bốn số cuối, 4 số cuối
  number: số
  reference: đơn hàng, don hang, mã đơn, hóa đơn, hoá đơn, vận đơn, sản phẩm, mã giao dịch, mã lỗi
  user: người dùng, tên đăng nhập
  quantity: bao nhiêu người, bao nhiêu cái, bao nhiêu tiền, bao nhiêu lần  # bao nhiêu alone also asks for a phone number

locales:
  vi_VN:
    prior: -3
    domains: vn
    clues: '[ăđơư\u1ea0-\u1ef9]'
    common_words: là, và, tôi, không, có, cho, các, này, tên, anh, em, xin, chào, ông, bà
    address_clues: '(?i)[ăđơư\u1ea0-\u1ef9]'
    family_first: true
    names:
      f: Lan, Hoa, Hương, Thảo, Trang, Linh, Ngọc, Hạnh, Hằng, Thủy, Nga, Yến, Phương, Quỳnh, Nhung, Oanh, Vân, Tuyết,
        Diệp, Hiền, Huyền, Loan, Ngân, Nhi, Thu, Trâm, Uyên, Xuân, Chi, Giang, Hà, Liên, Thúy, Duyên
      m: Minh, Tuấn, Hùng, Dũng, Cường, Sơn, Hải, Long, Thắng, Trung, Đức, Hiếu, Huy, Khoa, Khánh, Kiên, Lộc, Nghĩa,
        Phong, Phúc, Quân, Quang, Tài, Thành, Thịnh, Tiến, Toàn, Trí, Tùng, Việt, Vinh, Bảo, Đạt, Duy
      family: Nguyễn, Trần, Lê, Phạm, Hoàng, Huỳnh, Phan, Vũ, Võ, Đặng, Bùi, Đỗ, Hồ, Ngô, Dương, Lý, Đinh, Trịnh, Đoàn,
        Đào, Lâm, Lương, Lưu, Tạ, Tô, Trương, Vương, Phùng, Cao, Châu, Thái, Kiều, Quách, Tăng
    # A place's name is two syllables, which are drawn one by one.
    towns: An, Bình, Châu, Đông, Giang, Hải, Hòa, Hưng, Khánh, Lộc, Long, Mỹ, Nam, Ninh, Phong, Phú, Phước, Quảng, Sơn,
      Tân, Thạnh, Thuận, Trung, Vĩnh, Xuân, Yên, Huế, Vinh
    model: {adjective: Vietnamese, address: '{number} đường {street}, {town}', word: "[A-ZĐ] [a-zà-ýăđĩũơư\u1ea1-\u1ef9]{1,6}"}

rules:
  - id: vn-identity-number
    type: ID
    pattern: '\b(?:0\d\d ?\d{3} ?\d{3} ?\d{3}|\d{9})\b'
    near: [cccd, cmnd, căn cước, can cuoc, chứng minh nhân dân, chứng minh thư, định danh]
    standalone: true
    examples:
      match: ['số CCCD của tôi là «001085012345»']
      ignore: ['đơn hàng 001085012345', 'cccd 0x0001']
  - id: vn-tax-number
    type: ID
    pattern: '\b\d{10}(?:-\d{3})?\b'
    near: [mã số thuế, ma so thue, mst]
    check: stdnum.vn.mst
    standalone: true
    examples:
      match: ['mã số thuế «0100233488»']
      ignore: ['MST 1761049328']
  - id: vn-plate
    type: ID
    pattern: '\b[1-9]\d-?[A-Z][A-Z\d]?[ -]\d{3}\.\d\d\b'
    near: [xe, biển, bks]
    standalone: true
    examples:
      match: ['xe «51F-123.45»']
      ignore: ['rev 51F-123.45']
