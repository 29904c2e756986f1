// Stands in for import.meta.url, which tinyglobby uses and a CommonJS bundle lacks.
import { pathToFileURL } from 'node:url';

export const __moduleUrl = pathToFileURL(__filename).href;
