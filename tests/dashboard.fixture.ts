import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium, type Page } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync)

/** For `describe.runIf`. Under CI it is always true, so that a missing browser fails the suite. */
export const hasChromium = executablePath !== undefined || process.env.CI === 'true'
if (!hasChromium) console.warn('Skipping the dashboard tests: chromium was not found on PATH.')

/** One browser for the enclosing suite. The result opens a tab, whose script errors fail the test. */
export function useBrowser(): (url: string) => Promise<Page> {
  let browser: Browser
  beforeAll(async () => {
    if (!executablePath) throw new Error('chromium was not found on PATH')
    const args = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`)
    browser = await chromium.launch({ executablePath, args })
  })
  afterAll(() => browser?.close())

  return async (url) => {
    const page = await browser.newPage()
    const errors: Error[] = []
    page.on('pageerror', (error) => errors.push(error))
    onTestFinished(async () => {
      await page.close()
      expect(errors).toEqual([])
    })
    await page.goto(url)
    return page
  }
}
