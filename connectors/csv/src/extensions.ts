const DELIMITERS: Readonly<Record<string, string>> = { csv: ',', txt: ',', tsv: '\t', tab: '\t', psv: '|' }

/** The delimiter that a file's name suggests, if it is the name of a CSV file. */
export function delimiterOfPath(path: string): string | undefined {
  const extension = /\.(csv|txt|tsv|tab|psv)(?:\.gz)?$/i.exec(path)?.[1]
  return path === '-' ? ',' : extension && DELIMITERS[extension.toLowerCase()]
}
