import type { Shelf } from '../../src/sdk/services';

/** Outlasts a `Files`, as a browser's storage does a page. */
export class MemoryShelf implements Shelf {
  readonly files = new Map<string, Blob>();
  readonly parts = new Map<string, Blob>();
  private readonly needs = new Map<string, readonly string[]>();

  async read(hash: string): Promise<Blob | undefined> {
    return this.files.get(hash);
  }

  async write(hash: string, file: Blob): Promise<void> {
    this.files.set(hash, file);
    this.parts.delete(hash);
  }

  async readParts(hash: string): Promise<Blob> {
    return this.parts.get(hash) ?? new Blob();
  }

  async writePart(hash: string, offset: number, part: Blob): Promise<void> {
    this.parts.set(hash, new Blob([this.parts.get(hash)?.slice(0, offset) ?? '', part]));
  }

  async dropParts(hash: string): Promise<void> {
    this.parts.delete(hash);
  }

  async keep(owner: string, hashes: readonly string[], spared: ReadonlySet<string>): Promise<void> {
    const needed = new Set([...this.needs.set(owner, hashes).values(), [...spared]].flat());
    for (const kind of [this.files, this.parts]) {
      for (const hash of kind.keys()) if (!needed.has(hash)) kind.delete(hash);
    }
  }
}
