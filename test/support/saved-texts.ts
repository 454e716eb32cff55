// Short tables as Excel and Notepad save them: the encoding, the text and its bytes.
export const SAVED_TEXTS = [
  ['GBK', '姓名,年龄\r\n张三,28\r\n', 'd0d5c3fb2cc4eac1e40d0ad5c5c8fd2c32380d0a'],
  ['GB18030', '城市,销量\r\n深圳,10\r\n𠮷林,7\r\n', 'b3c7cad02ccffac1bf0d0ac9eedbda2c31300d0a9534b235c1d62c370d0a'],
  ['Big5', '姓名,城市\r\n王小明,台北\r\n', 'a96da6572cabb0a5ab0d0aa4fda470a9fa2ca578a55f0d0a'],
  ['Shift_JIS', '名前,年齢\r\n田中,28\r\n', '96bc914f2c944e97ee0d0a936392862c32380d0a'],
  ['EUC-KR', '이름,도시\r\n김철수,서울\r\n', 'c0ccb8a72cb5b5bdc30d0ab1e8c3b6bcf62cbcadbfef0d0a'],
  [
    'Windows-1252',
    'name,amount\r\nRenée,€12\r\nMuñoz,£9\r\n',
    '6e616d652c616d6f756e740d0a52656ee9652c8031320d0a4d75f16f7a2ca3390d0a',
  ],
  ['Windows-1251', 'Имя;Город\r\nИван;Москва\r\n', 'c8ecff3bc3eef0eee40d0ac8e2e0ed3bcceef1eae2e00d0a'],
  ['UTF-16 LE', 'a\t城\r\n', 'fffe61000900ce570d000a00'],
  ['UTF-16 BE', 'a\t城\r\n', 'feff0061000957ce000d000a'],
  ['UTF-8 with a BOM', 'a,城\r\n', 'efbbbf612ce59f8e0d0a'],
].map(([encoding, text, hex]) => ({ encoding, text, bytes: Buffer.from(hex, 'hex') }));
