import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** Bytes to hash in script before the page gets a turn. */
const SLICE = 256 << 10;

/** SHA-256, in hexadecimal. An insecure origin has no `crypto.subtle`. */
export async function hashOf(file: Blob): Promise<string> {
  const { subtle } = crypto as Partial<Crypto>;
  if (subtle) return bytesToHex(new Uint8Array(await subtle.digest('SHA-256', await file.arrayBuffer())));
  const hash = sha256.create();
  for (let start = 0; start < file.size; start += SLICE) {
    hash.update(new Uint8Array(await file.slice(start, start + SLICE).arrayBuffer()));
  }
  return bytesToHex(hash.digest());
}
