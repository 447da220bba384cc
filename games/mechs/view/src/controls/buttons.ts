/** Buttons that are down. One that is pressed and released between two polls still counts once. */
export class Buttons<Name> {
  private readonly down = new Set<Name>();
  private readonly unseen = new Set<Name>();

  press(name: Name): void {
    this.down.add(name);
    this.unseen.add(name);
  }

  release(name: Name): void {
    this.down.delete(name);
  }

  releaseAll(): void {
    this.down.clear();
    this.unseen.clear();
  }

  poll(): Set<Name> {
    const names = new Set([...this.down, ...this.unseen]);
    this.unseen.clear();
    return names;
  }
}
