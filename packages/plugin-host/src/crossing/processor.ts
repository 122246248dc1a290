import { rowsToBatch } from '@etl/columns'
import { rowShaper } from '@etl/core/edge'
import type { Batch, Processor, Row, Schema, Step, StepContext } from '@etl/plugin-api'
import { action, adapted, data, method, notice, object, overriding, stream } from '../wire/codec.js'
import { type Abridged, abridger, restore } from './passed-through.js'
import { type Rejection, recordRejects, replayRejects } from './rejects.js'

interface RemoteStep extends Omit<Step, 'apply'> {
  apply(batch: Batch, outputs: StepContext['outputs']): Promise<{ output?: Abridged; rejections: Rejection[] }>
}

interface RemoteProcessor extends Omit<Processor, 'bind'> {
  bind(...args: Parameters<Processor['bind']>): Promise<RemoteStep>
}

const remoteProcessor = object<RemoteProcessor>({
  stateless: data,
  bind: method(object<RemoteStep>({ schema: data, apply: method(), finish: stream() })),
  pushDown: method(),
  verify: method(),
  reset: notice,
  rollBack: notice,
  commit: notice,
  close: action,
})

export const processorCodec = adapted<Processor, RemoteProcessor>(remoteProcessor, {
  leaving: (own) =>
    overriding<RemoteProcessor>(own, {
      bind: async (input, outputs) => lendStep(await own.bind(input, outputs), input),
    }),
  arrived: (remote) => ({ ...remote, bind: async (input, outputs) => borrowStep(await remote.bind(input, outputs)) }),
})

function lendStep(step: Step, input: Schema): RemoteStep {
  let shape: ((rows: readonly Row[]) => Batch) | undefined
  function toBatch(result: Batch | readonly Row[]): Batch | undefined {
    if ('kind' in result) return result
    if (result.length === 0) return undefined
    shape ??= rowShaper(input)
    return step.schema ? rowsToBatch(result, step.schema) : shape(result)
  }
  return overriding<RemoteStep>(step, {
    async apply(batch, outputs) {
      const rejections: Rejection[] = []
      // A step that returns rows has no columns to pass through.
      const abridge = shape ? undefined : abridger(batch)
      const output = toBatch(await step.apply(batch, { outputs, reject: recordRejects([batch], rejections) }))
      return { output: output && abridge ? abridge(output) : output, rejections }
    },
  })
}

function borrowStep(remote: RemoteStep): Step {
  return {
    ...remote,
    async apply(batch, { outputs, reject }) {
      const { output, rejections } = await remote.apply(batch, outputs)
      replayRejects([batch], rejections, reject)
      return output ? restore(output, batch) : []
    },
  }
}
