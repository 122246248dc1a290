type Zstd = typeof import('@bokuweb/zstd-wasm')

let loading: Promise<Zstd> | undefined

/** The module has one WebAssembly instance for each thread, which must be set up just once. */
export function loadZstd(): Promise<Zstd> {
  loading ??= import('@bokuweb/zstd-wasm').then(async (zstd) => {
    await zstd.init()
    return zstd
  })
  return loading
}
