// esbuild wraps each CommonJS module in an arrow function. V8 skims such a function, parses it again when it is
// called, and Node leaves it out of its compile cache. A plain function in brackets is compiled once, and is cached.
import { parse } from 'acorn';

/** The argument in `var name = wrap((exports) => { … })`. */
function wrapperIn({ init }) {
  const [argument] = init?.type === 'CallExpression' ? init.arguments : [];
  const isWrapper = argument?.type === 'ArrowFunctionExpression' && !argument.expression && !argument.async;
  return isWrapper ? [argument] : [];
}

/** `code` is a minified bundle. It has no `this` at its top, so the two kinds of function mean the same there. */
export function withEagerModules(code) {
  const { body: statements } = parse(code, { ecmaVersion: 'latest' });
  const wrappers = statements.flatMap(({ declarations = [] }) => declarations).flatMap(wrapperIn);
  const textOf = ({ start, end }) => code.slice(start, end);

  let result = '';
  let copiedUpTo = 0;
  for (const { start, end, params, body } of wrappers) {
    result += code.slice(copiedUpTo, start);
    result += `(function(${params.map(textOf).join()})${textOf(body)})`;
    copiedUpTo = end;
  }
  return result + code.slice(copiedUpTo);
}
