/** What a chart shows, and the arithmetic of its axes. */

export interface Point {
  readonly value: number;
  /** What the value rests on, such as “12 of 40”. */
  readonly note?: string;
  /** Where the true value is likely to be. */
  readonly range?: readonly [low: number, high: number];
}

export interface Series {
  readonly name: string;
  /** One for each label. */
  readonly points: readonly (Point | null)[];
}

export interface Data {
  /** What the labels are of, such as “Day”. */
  readonly heading: string;
  readonly labels: readonly string[];
  readonly series: readonly Series[];
  readonly format: (value: number) => string;
  /** The axis reaches at least this far. */
  readonly reach?: number;
}

const STEPS = 5;
/** The normal distribution's 95% bound. */
const Z = 1.96;

/** Round numbers, from zero to the highest value or just past it. They are whole where the values all are. */
export function ticksOf({ series, reach = 0 }: Data): number[] {
  const values = series.flatMap(({ points }) => points.map((point) => point?.range?.[1] ?? point?.value ?? 0));
  const highest = Math.max(reach, ...values) || 1;
  const least = Math.max(highest / STEPS, reach === 0 && values.every(Number.isInteger) ? 1 : 0);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((times) => times * decade >= least) ?? 10);
  return Array.from({ length: Math.ceil(highest / step - 1e-9) + 1 }, (_, index) => index * step);
}

/** Wilson's 95% interval of a share, which stays sound for a handful of trials. */
export function intervalOf(part: number, whole: number): [low: number, high: number] {
  const middle = (part + Z ** 2 / 2) / (whole + Z ** 2);
  const spread = (Z * Math.sqrt((part * (whole - part)) / whole + Z ** 2 / 4)) / (whole + Z ** 2);
  return [Math.max(middle - spread, 0), Math.min(middle + spread, 1)];
}
