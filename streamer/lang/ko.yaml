# Korean. en.yaml explains the format.
titles:
  attached:
    any: 님, 씨, 고객님, 선생님, 교수님, 사장님, 과장님, 부장님, 팀장님, 대리님
months: 일월, 이월, 삼월, 사월, 오월, 유월, 칠월, 팔월, 구월, 시월, 십일월, 십이월
date_words: 생, 화, 수, 목, 금, 토, 요
digits: 공/영, 일, 이, 삼, 사, 오, 육, 칠, 팔, 구
street_words: 번지, 번길, 길, 호, 층, 동, 아파트, 빌딩

fields:
  SECRET: 비밀번호, 패스워드, 비밀키
  PERSON: 성명, 성함, 실명, 고객명, 환자명, 예금주, 수취인, 수령인
  given_names: 이름
  family_names: 성
  USERNAME: 사용자명, 사용자 이름, 닉네임, 로그인 아이디
  EMAIL: 이메일, 메일 주소, 전자우편
  PHONE: 전화, 전화번호, 휴대폰, 휴대폰 번호, 핸드폰, 핸드폰 번호, 연락처
  ADDRESS: 주소, 배송지, 거주지, 우편번호
  BIRTH_DATE: 생년월일, 생일
  LOCATION: 위도, 경도
  CARD: 카드번호
  ID: 주민등록번호, 주민번호, 외국인등록번호, 여권번호, 면허번호, 차량번호
  ACCOUNT: 계좌번호, 고객번호, 회원번호, 증권번호, 환자번호
  codes: 인증번호, 인증코드, 보안코드
  people: 고객, 환자, 담당자, 받는 사람, 보내는 사람, 작성자, 구매자, 신청인, 보호자
  name_parts: 이름
  roles: 상담원, 상담사, 관리자, 시스템, 고객님
  hints: 이름, 메모, 비고, 답변
  messages: 메시지, 내용, 본문
  speech: 내용, 발화, 질문
  speakers: 화자, 발화자, 보낸 사람
  chats: 대화, 대화 내용, 메시지 목록
  machine: 시간, 버전, 크기
  fillers: 번호

cues:
  phone: 전화, 휴대폰, 핸드폰, 연락처, 연락 주, 제 번호, 내 번호
  birth: 생년월일, 생일, 출생, 태어났
  card: 카드
  document: 여권, 운전면허, 면허번호
  plate: 차량 번호, 번호판
  is: 은, 는, 이, 가
  password: 비밀번호, 비번, 패스워드, 비밀번호는, 비밀번호가, 비번은, 비번이, 패스워드는
  pin: 인증 번호, 인증 코드, 보안 코드, 핀 번호
  account: 계좌 번호, 고객 번호, 회원 번호, 증권 번호, 예약 번호
  bank_account: 계좌
  postcode: 우편 번호
  post_box: 사서함
  last_digits: 끝자리, 뒷자리, 뒤 4자리
  number: 번호
  reference: 주문 번호, 송장 번호, 운송장, 상품 번호, 접수 번호, 일련 번호, 거래 번호, 오류 코드
  user: 사용자
  quantity: 몇 개, 몇 명, 몇 장, 얼마

locales:
  ko_KR:
    script: HANGUL
    towns: 서울, 부산, 인천, 대구, 대전, 광주, 울산, 수원, 용인, 고양, 창원, 성남, 화성, 청주, 부천, 천안, 전주, 안산, 평택, 안양, 김해, 포항,
      파주, 제주, 구미, 원주, 진주, 춘천, 여수, 목포, 경주, 강릉
    streets: 중앙, 시청, 공원, 문화, 평화, 번영, 희망, 대학, 충무, 세종, 을지, 퇴계, 한강, 남산, 동문, 서문, 북문, 남문, 신촌, 송정, 월계, 장안,
      금호, 매화, 백제, 청계, 삼성, 효자, 덕산, 가람
    model: {adjective: Korean, address: '{town}시 {street}로 {number}', word: "[\uac00-\ud7a3]{1,2}"}

rules:
  # Numbers given since 2020 have no check digit, and a date with a serial number looks the same.
  - id: kr-resident-number
    type: ID
    pattern: '\b\d\d(?:0[1-9]|1[0-2])[0-3]\d-[1-8]\d{6}\b'
    check: stdnum.kr.rrn
    standalone: true
    prose_only: true
    examples:
      match: ['«850314-1234562»입니다']
      ignore: ['851314-1234567']
  - id: kr-resident-number-named
    type: ID
    pattern: '\b\d\d[01]\d[0-3]\d ?-? ?[1-8](?:\d{6}\b|\*{6})'
    near: [주민, 외국인 등록, resident registration]
    standalone: true
    examples:
      match: ['주민등록번호는 «8503141234560»입니다', '주민번호 «850314-1******»']
      ignore: ['주문번호 850314-1234560']
  - id: kr-driving-licence
    type: ID
    pattern: '\b[12]\d-\d\d-\d{6}-\d\d\b'
    near: [면허]
    examples:
      match: ['운전면허 «11-19-123456-01»']
      ignore: ['주문 11-19-123456-01']
  - id: kr-plate
    type: ID
    pattern: '\b\d{2,3} ?[가나다라마거너더러머버서어저고노도로모보소오조구누두루무부수우주허하호] ?\d{4}\b'
    near: [차량, 번호판, 자동차, 차 번호]
    examples:
      match: ['차량 «12가 3456»']
      ignore: ['101호 2024']
