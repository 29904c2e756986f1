// Compiles a schema at run time. Goalpost's own are compiled by the build.
import type { ValidateFunction } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats';
import type Ajv2020 from 'ajv/dist/2020';
import { stoppingAtManyErrors } from './most-errors';
import { stringOf, type JsonObject } from './values';

const MOST_REFERENCES = 50;

/** Compiles a workspace's own schema. `referred` gives the schema at an address. Throws if any is invalid or missing. */
export function compileSchema(
  schema: JsonObject,
  referred: (address: string) => JsonObject | undefined,
): ValidateFunction {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs never need the compiler, and rules cannot await it
  const Ajv = require('ajv/dist/2020') as typeof Ajv2020;
  // Compiling the meta-schema would cost several times more than the schema itself.
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    formats: fullFormats,
    code: { optimize: false, process: stoppingAtManyErrors },
  });
  const root = { ...schema, $async: false };
  for (let references = 0; ; references++) {
    try {
      return ajv.compile(root);
    } catch (error) {
      const address = stringOf((error as { missingSchema?: unknown }).missingSchema);
      const other = address && references < MOST_REFERENCES ? referred(address) : undefined;
      if (!other || ajv.schemas[address ?? '']) throw error;
      ajv.addSchema({ ...other, $id: address, $async: false });
    }
  }
}
