import type { PipelineError } from '@etl/core'
import type { PluginHost } from './host.js'

/** Where a pipeline names a type that a plugin would supply if it were enabled, says so. */
export async function explainMissingPlugin(host: PluginHost, thrown: unknown): Promise<unknown> {
  const error = thrown as PipelineError
  const unknown = error.issues?.filter(({ code }) => code === 'config.unknown_type') ?? []
  if (unknown.length === 0) return error
  const idle = (await host.list()).filter(({ state }) => state !== 'enabled')
  for (const issue of unknown) {
    const plugin = idle.find(({ components }) => components.some(({ type }) => issue.reason.endsWith(` "${type}"`)))
    if (!plugin) continue
    const hint = `The plugin ${plugin.name} has it, but is not enabled: run \`etl plugins enable ${plugin.name}\`.`
    error.message = error.message.replace(
      [`${issue.reason}.`, issue.hint].filter(Boolean).join(' '),
      `${issue.reason}. ${hint}`,
    )
    if (issue === error.issues[0]) Object.assign(error, { hint })
    Object.assign(issue, { hint })
  }
  return error
}
