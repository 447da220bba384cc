/** The bits of a fighter's `aura`, as the rules set them. */
const BITS = { fast: 1, slowed: 2, stunned: 4, shielded: 8, mighty: 16, vanished: 32 } as const;

export function is({ aura }: { readonly aura: number }, state: keyof typeof BITS): boolean {
  return (aura & BITS[state]) !== 0;
}
