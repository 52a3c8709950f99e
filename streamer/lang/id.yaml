# Indonesian. en.yaml explains the format.
titles:
  before:
    m: bapak, bpk, tuan, sdr, saudara  # not pak, which is a Korean family name
    f: ibu, nyonya, mbak, sdri, saudari, hj
    any: dokter, drs
particles: bin, binti
months: januari/jan, februari/feb, maret/mar, april/apr, mei, juni/jun, juli/jul, agustus/agu/agt, september/sep,
  oktober/okt, november/nov, desember/des
date_words: tanggal, tgl, tahun, senin, selasa, rabu, kamis, jumat, sabtu, minggu
digits: nol/kosong, satu, dua, tiga, empat, lima, enam, tujuh, delapan, sembilan
street_words: jalan, jl, jln, gang, gg, raya, blok, rt, rw, kelurahan, kel, kecamatan, kec, kabupaten, kab, kota, desa,
  perumahan, komplek, lantai

fields:
  SECRET: kata sandi, kunci rahasia
  PERSON: nama lengkap, nama depan, nama belakang, nama keluarga, nama panggilan, nama ibu, nama ibu kandung,
    nama pelanggan, nama nasabah, nama pasien, nama penerima, atas nama
  given_names: nama depan
  family_names: nama belakang, nama keluarga
  USERNAME: pengguna, nama pengguna
  EMAIL: surel
  PHONE: telepon, telp, ponsel, handphone, no hp, nomor hp, no wa, nomor wa
  ADDRESS: alamat, alamat lengkap, alamat rumah, alamat pengiriman, kode pos
  BIRTH_DATE: tanggal lahir, tgl lahir
  LOCATION: lintang, bujur, koordinat
  CARD: nomor kartu, no kartu, kartu kredit
  ID: nik, ktp, npwp, no kk, nomor kk, paspor, nomor polisi, plat nomor, bpjs
  ACCOUNT: nomor rekening, no rekening, no rek, nomor pelanggan, nomor polis, nomor anggota, rekam medis
  codes: kode verifikasi, kode keamanan
  people: pelanggan, nasabah, pasien, penerima, pengirim, karyawan, pemilik, pembeli, penjual, penumpang
  name_parts: nama
  roles: allah, tuhan, petugas, asisten, sistem, senin, selasa, jumat, sabtu
  hints: nama, catatan, keterangan, komentar, jawaban
  messages: pesan, teks
  speech: teks, pertanyaan
  speakers: pembicara, pengirim
  chats: percakapan, obrolan, transkrip
  machine: waktu, durasi, versi, ukuran
  fillers: nomor, nilai

cues:
  phone: telepon, telp, ponsel, handphone, no hp, no. hp, nomor hp, no wa, nomor wa, hubungi, nomor saya
  birth: lahir, kelahiran, dilahirkan, ulang tahun
  card: kartu
  document: paspor, surat izin mengemudi, kitas
  plate: plat nomor, pelat nomor, nomor polisi, nopol
  is: adalah, yaitu, saya, anda  # the owner follows the noun
  password: kata sandi*, sandinya, passwordnya
  pin: kode verifikasi, kode keamanan, kode akses
  account: nomor rekening, no rekening, no. rekening, no rek, no. rek, nomor pelanggan, id pelanggan, nomor polis,
    nomor anggota, kode booking
  bank_account: rekening
  postcode: kode pos
  post_box: kotak pos
  last_digits: berakhiran, empat digit terakhir, 4 digit terakhir
  number: nomor
  reference: pesanan, faktur, nomor resi, no resi, produk, tiket, transaksi, nomor seri
  user: pengguna
  quantity: berapa banyak, berapa orang, berapa kali  # berapa alone also asks for a phone number

locales:
  id_ID:
    prior: -2
    domains: id
    clues: '\w{3}(?:nya|kan)\b|\b(?:meng|peng)'
    common_words: saya, yang, dan, di, ke, dengan, untuk, dari, ini, itu, tidak, adalah, nama, terima, kasih, bapak,
      ibu, pak, pada, dalam, akan, juga, oleh, ada, sudah, telah, bisa, kami, kita, anda, dia, ia, mereka, atau,
      karena, saat, kata, ujar, sebagai, tersebut, bahwa, belum, lebih, tolong, mau
    address_clues: '(?i)\b(?:jalan|jln?|kelurahan|kecamatan|kabupaten|rt ?\d+)\b'
    towns: Jakarta, Surabaya, Bandung, Medan, Bekasi, Depok, Tangerang, Palembang, Semarang, Makassar, Batam, Bogor,
      Pekanbaru, Padang, Malang, Samarinda, Denpasar, Banjarmasin, Balikpapan, Serang, Pontianak, Jambi, Surakarta,
      Manado, Kupang, Mataram, Yogyakarta, Jayapura, Bengkulu, Palu, Ambon, Kendari, Cirebon, Kediri, Tegal, Sukabumi
    model: {adjective: Indonesian, address: 'Jalan {street} {number}, {town}', word: '[A-Z] [a-z]{2,11}'}

rules:
  - id: id-nik
    type: ID
    pattern: '\b[1-9]\d{3} ?\d{4} ?\d{4} ?\d{4}\b'
    near: [nik, ktp, nomor induk, kartu keluarga, no kk, nomor kk]
    standalone: true
    examples:
      match: ['NIK saya «3171011708450001»']
      ignore: ['pesanan 3171011708450001']
  - id: id-npwp
    type: ID
    pattern: '\b\d\d\.\d{3}\.\d{3}\.\d-\d{3}\.\d{3}\b'
    check: stdnum.id.npwp
    examples:
      match: ['«01.312.166.0-091.000»']
      ignore: ['01.312.166.1-091.000']
  - id: id-number-named
    type: ID
    pattern: '\b(?:\d{15,16}|0\d{12})\b'
    near: [npwp, bpjs]
    standalone: true
    examples:
      match: ['npwp «013121660091000»']
      ignore: ['resi 013121660091000']
