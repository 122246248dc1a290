// The bundled catalog as a module of its own, for the processes that carry out a server's runs.
export { defaultCatalog as default } from '@etl/default-catalog'
