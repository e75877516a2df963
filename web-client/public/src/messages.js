/** @file The shapes of what crosses the websocket. Only the type checker reads this file. */

/**
 * @typedef {{text: string, role?: string, level?: number, colour?: string, command?: string}} Span
 * @typedef {{text: string, ink?: string, ground?: string}} Stroke
 * @typedef {{width: number, centred: boolean, spoken: string, rows: Stroke[][]}} Picture
 * @typedef {{spans: Span[], align?: string, indent?: [number, number], measure?: number}} Paragraph
 * @typedef {{columns: string[], head: Span[][], rows: Span[][][], foot: Span[][]}} Table
 *
 * @typedef {{kind: "heading", title: Span, address: Span}
 *   | {kind: "paragraph"} & Paragraph
 *   | {kind: "gap"}
 *   | {kind: "rule"}
 *   | {kind: "spread", left: Span[], right: Span[], leader: boolean}
 *   | {kind: "table"} & Table
 *   | {kind: "picture"} & Picture
 *   | {kind: "page", blocks: Block[]}
 *   | {kind: "either", blocks: Block[], spoken: string}} Block
 *
 * @typedef {{name: string, area: string, environment: string, address: string, exits: Record<string, number>}} Room
 * @typedef {"hunger" | "thirst" | "sleepiness"} Need
 * @typedef {Record<Need, number> & {words: Record<Need, string>}} Vitals
 * @typedef {{name: string, count: number, group: string, command: string, use?: string}} Item
 * @typedef {{keys: string, cents: number, items: Item[]}} Inventory
 * @typedef {{text: string, spans: Span[], entry?: number, address?: string, command?: string}} Lead
 * @typedef {{open: Lead[], clues: number, lore: number}} Journal
 * @typedef {{x: number, y: number, address: string, command: string}} Spot
 * @typedef {Picture & {title: string, legend: {symbol: string, meaning: string}[], places: Spot[]}} Plan
 * @typedef {{call: string, title: string, page: number, pages: number, binding: string, form: string}} OpenBook
 * @typedef {{hour: number, closed: boolean, season: string, light: number}} Clock
 * @typedef {{name: string | null, guest: boolean}} Name
 *
 * @typedef {{
 *   "Account.Token": {token: string | null},
 *   "Book.Page": OpenBook | null,
 *   "Char.Commands": string[],
 *   "Char.Danger": {commands: string[]},
 *   "Char.Inventory": Inventory,
 *   "Char.Journal": Journal,
 *   "Char.Login.Result": {success: boolean, message?: string},
 *   "Char.Name": Name,
 *   "Char.Vitals": Vitals,
 *   "Room.Info": Room,
 *   "Room.Map": Plan,
 *   "World.Clock": Clock,
 * }} Packages
 *
 * @typedef {{type: "prompt", text: string, secret: boolean, spans: Span[]}} Prompt
 * @typedef {{[P in keyof Packages]: {type: "gmcp", package: P, data: Packages[P]}}[keyof Packages]} Package
 * @typedef {{type: "output", blocks: Block[]} | Package | Prompt | {type: "error", text: string} | {type: "pong"}} Response
 *
 * @typedef {{type: "input", text: string}
 *   | {type: "login", name: string, password: string, new: boolean}
 *   | {type: "resume", token: string}} Question A request that is answered with a prompt.
 * @typedef {Question | {type: "window", columns: number, rows: number, spoken: boolean, map: boolean} | {type: "ping"}} Request
 */

export {};
