export { type Cells, cellsOf, cellText, isBlankCell, NULL_BOUND } from './cells.js'
export { copyStrings } from './copy-strings.js'
export { countLines } from './count-lines.js'
export { emptyField, inferCells } from './infer-cells.js'
export { isMoment, parseCells } from './parse-cells.js'
export {
  CHUNK_SLACK,
  type PeekableFile,
  readChunks,
  type TextChunk,
  type TextPosition,
} from './read-chunks.js'
export { asUtf8 } from './transcode.js'
export { isNumberText, typeOfText } from './type-of-text.js'
export { isValidText } from './valid-text.js'
