// A limit on the errors that a compiled schema collects. The build uses it too, so it imports nothing.

/** Ajv reports one error or all of them, and a million fill the heap. This makes its code stop at many. */
export function stoppingAtManyErrors(code: string): string {
  let name = '';
  return code.replace(/"(?:[^"\\]|\\.)*"|function (validate\d+)\(|errors\+\+;/g, (token, opened?: string) => {
    name = opened ?? name;
    return token === 'errors++;' ? `if(++errors>=10000){${name}.errors=vErrors;return false;}` : token;
  });
}
