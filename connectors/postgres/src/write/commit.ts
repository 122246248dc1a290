import { setTimeout as sleep } from 'node:timers/promises'
import { EtlError, type Failure } from '@etl/plugin-api'
import { type Connection, connect } from '../connection.js'
import type { Address } from '../url.js'

const ASKS = 60
const PAUSE_MS = 500

/** Commits. If the answer is lost, asks the server what became of the transaction: repeating it might load twice. */
export async function commit(connection: Connection, address: Address, signal: AbortSignal): Promise<void> {
  const [{ id }] = (await connection.query('select txid_current_if_assigned() as id')).rows
  try {
    await connection.query('commit')
  } catch (error) {
    if ((error as Failure).code !== 'sql.connection_lost' || id === null) throw error
    const status = await askStatus(address, BigInt(id), signal)
    if (status === 'committed') return
    if (status === 'aborted') throw error
    throw new EtlError({
      code: 'sql.commit_unknown',
      reason: 'the connection was lost during the commit, and the server could not say whether it took effect',
      place: { source: address.label },
      hint: `Before loading the same rows again, ask it: select txid_status(${id}).`,
    })
  }
}

async function askStatus(address: Address, id: bigint, signal: AbortSignal): Promise<string | undefined> {
  for (let asked = 0; asked < ASKS && !signal.aborted; asked++) {
    let connection: Connection | undefined
    try {
      connection = await connect(address, signal)
      const [{ status }] = (await connection.query(`select txid_status(${id}) as status`)).rows
      if (status !== 'in progress') return status
    } catch (error) {
      if (!(error as Failure).retryable) return undefined
    } finally {
      await connection?.close()
    }
    await sleep(PAUSE_MS)
  }
  return undefined
}
