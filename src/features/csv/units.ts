/** The size of each unit of one kind, by its names. */
type Scale = Map<string, number>;

const scaleOf = (sizes: Record<string, number>): Scale =>
  new Map(Object.entries(sizes).flatMap(([names, size]) => names.split(',').map((name) => [name, size] as const)));

const MAGNITUDES = scaleOf({
  '': 1,
  'k,thousand,tsd,mil,тыс,千,천,ألف': 1e3,
  '万,萬,만': 1e4,
  lakh: 1e5,
  'm,mn,mln,million,millionen,millone,mio,mi,млн,百万,مليون': 1e6,
  'cr,crore,千万': 1e7,
  '亿,億,억': 1e8,
  'b,bn,g,billion,mrd,md,bi,млрд,مليار': 1e9,
  't,tn,trillion,трлн,万亿,兆,조': 1e12,
});
const DURATIONS = scaleOf({
  'ns,纳秒': 1e-9,
  'μs,us,微秒': 1e-6,
  'ms,msec,millisecond,мс,毫秒,ミリ秒': 1e-3,
  's,sec,second,seconde,sek,sekunde,sekunden,seg,segundo,с,сек,秒,秒钟,초': 1,
  'm,min,mn,minute,minuten,minuto,мин,分,分钟,分鐘,분': 60,
  'h,hr,hrs,hour,heure,std,stunde,stunden,hora,ч,час,часа,часов,时,小时,小時,時間,시간': 3600,
  'd,day,j,jour,tag,tage,día,días,dia,д,дн,день,дня,дней,天,日,일': 86_400,
  'w,wk,wks,week,semaine,woche,wochen,semana,нед,周,週,週間,주': 604_800,
  'mo,month,moi,monat,monate,mes,mese,mês,мес,个月,個月,か月,ヶ月,개월': 2_629_800,
  'y,yr,yrs,year,an,ans,jahr,jahre,año,años,ano,год,года,лет,年,년': 31_557_600,
});
const SIZES = scaleOf({
  'b,byte,o,octet,б,байт,字节': 1,
  'kb,k,ko,kilobyte,кб': 1e3,
  'mb,m,mo,megabyte,мб': 1e6,
  'gb,g,go,gigabyte,гб': 1e9,
  'tb,t,to,terabyte,тб': 1e12,
  pb: 1e15,
  'kib,ki': 2 ** 10,
  'mib,mi': 2 ** 20,
  'gib,gi': 2 ** 30,
  'tib,ti': 2 ** 40,
});
const LENGTHS = scaleOf({
  nm: 1e-9,
  'μm,um': 1e-6,
  'mm,мм,毫米': 1e-3,
  'cm,см,厘米': 1e-2,
  'm,meter,metre,м,米': 1,
  'km,kilometer,kilometre,км,千米,公里': 1e3,
  'in,inch,inche,",′′': 0.0254,
  "ft,foot,feet,',′": 0.3048,
  'yd,yard': 0.9144,
  'mi,mile': 1609.344,
});
const MASSES = scaleOf({
  'μg,ug,mcg': 1e-6,
  'mg,мг,毫克': 1e-3,
  'g,gram,г,克': 1,
  斤: 500,
  'kg,kilogram,кг,千克,公斤': 1e3,
  't,ton,tonne,т,吨': 1e6,
  'oz,ounce': 28.3495,
  'lb,lbs,pound': 453.592,
});
const VOLUMES = scaleOf({ 'ml,мл,毫升': 1e-3, cl: 1e-2, dl: 0.1, 'l,liter,litre,л,升': 1, 'gal,gallon': 3.78541 });
/** These go before any other unit, as in `kWh`, and their letter case matters. */
const PREFIXES = scaleOf({
  p: 1e-12,
  n: 1e-9,
  'μ,u': 1e-6,
  m: 1e-3,
  '': 1,
  h: 100,
  'k,K': 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
});

/** A name such as `m` is in several. The first that has every unit of a column is the right one. */
const SCALES = [MAGNITUDES, DURATIONS, SIZES, LENGTHS, MASSES, VOLUMES];
/** A column with more different units than this is text. */
const MAX_UNITS = 60;

const singular = (unit: string): string => unit.replace(/(?<=[a-z]{3})(?<!bp)s\b|\.$/gi, '');

/**
 * The size of each of a column's units, if they measure the same thing. They may all end alike, as `km/h` and `m/h` do.
 * A bare number counts as the base unit.
 */
export function sizesOf(units: Set<string>): Map<string, number> | undefined {
  const named = [...units].filter(Boolean);
  if (named.length > MAX_UNITS) return undefined;
  const first = singular(named[0] ?? '');
  for (let start = first.length; start >= 0; start--) {
    const ending = first.slice(start).toLowerCase();
    if (!named.every((unit) => singular(unit).toLowerCase().endsWith(ending))) break;
    const heads = named.map(singular).map((unit) => unit.slice(0, unit.length - ending.length));
    const readings = SCALES.map((scale) => heads.map((head) => scale.get(head.trim().toLowerCase())));
    if (ending) readings.unshift(heads.map((head) => PREFIXES.get(head)));
    const sizes = readings.find((reading) => reading.every(Boolean));
    if (sizes) return new Map(named.map((unit, index) => [unit, sizes[index] ?? 1]));
  }
  return undefined;
}
