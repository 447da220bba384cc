import { count } from '../format';

export function signed(amount: number): string {
  return `${amount > 0 ? '+' : ''}${count(amount)}`;
}

/** As in “100 silver, 60 experience”. */
export function listed(goods: Readonly<Record<string, number>>): string {
  return Object.entries(goods).map(([id, amount]) => `${count(amount)} ${id}`).join(', ');
}
