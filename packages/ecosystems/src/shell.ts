/** Joins `argv` into shell text. Unlike shell-quote, it leaves `a@1` and `a:b` as they are, because approvers read it. */
export const quoteArguments = (argv: string[]): string =>
  argv.map((arg) => (/^[\p{L}\d_@:=+,./-]+$/u.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`)).join(" ");
