export const INK = '#34234a';
export const SHADOW = 'rgb(30 80 50 / 0.22)';
export const GOLD = '#ffd23f';
export const DANGER = '#ff4d6d';
export const STORM = '#a020f0';

const COATS = ['#ff6b6b', '#4dabf7', '#ffc53d', '#b980ff', '#ff922b', '#3bd6c6', '#ff8cc6', '#748ffc', '#f5ead6'];

export function coatOf(seat: number): string {
  return COATS[seat % COATS.length] ?? GOLD;
}
