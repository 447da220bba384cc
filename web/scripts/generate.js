/** Writes the types of the server's routes. They are types alone, so the pages build without them. */
import { mkdirSync, writeFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';

const folder = new URL('../generated/', import.meta.url);
const types = await openapiTS(new URL('../../docs/openapi.json', import.meta.url), { immutable: true });
mkdirSync(folder, { recursive: true });
writeFileSync(new URL('openapi.d.ts', folder), astToString(types));
