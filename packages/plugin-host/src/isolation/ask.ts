import { spawnSync } from 'node:child_process'
import { type Answer, CALLS_FD, LAST_WORDS_FD, type Question } from './contract.js'
import { commandOf, crashOf, type Program, silence } from './program.js'

const REMEMBERED_ANSWERS = 1000
const answers = new Map<string, Answer>()

/** Blocks while a process starts and answers. Only a location that no earlier component claims gets this far. */
export function ask(program: Program, question: Question): Answer {
  const input = JSON.stringify(question)
  const key = program.entry + input
  const known = answers.get(key)
  if (known) return known

  const { args, env } = commandOf(program, 'answer')
  const { output, status, signal, error } = spawnSync(process.execPath, args, {
    env,
    input,
    encoding: 'utf8',
    stdio: ['pipe', 'ignore', 'ignore', 'pipe', 'pipe'],
    timeout: program.timeoutSeconds * 1000,
    killSignal: 'SIGKILL',
  })
  const text = output?.[CALLS_FD]
  if (!text) {
    const lastWords = output?.[LAST_WORDS_FD] || (error ? silence(program) : '')
    throw crashOf(program, { lastWords, code: status, signal })
  }
  if (answers.size >= REMEMBERED_ANSWERS) answers.clear()
  const answer: Answer = JSON.parse(text)
  answers.set(key, answer)
  return answer
}
