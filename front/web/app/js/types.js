// The shapes of what the server sends. `docs/http-api.md` says what they mean.

/**
 * @typedef {object} Param
 * @property {string} name
 * @property {"integer" | "number" | "flag" | "choice" | "text" | "document" | "image"} type
 * @property {string} help
 * @property {string} allowed
 * @property {string | null} default
 * @property {number} [low]
 * @property {number} [high]
 * @property {string[]} [choices]
 * @property {string} [sample] What a document may be begun from.
 */

/**
 * @typedef {object} Agent
 * @property {string} name
 * @property {string} help
 * @property {string | null} stands_for
 * @property {boolean} strength
 * @property {boolean} searches
 * @property {boolean} simulates
 * @property {string | null} own_limit
 * @property {Param[]} parameters
 */

/** @typedef {{ name: string, key: string, needs_spot: boolean }} Brush */
/** @typedef {{ step_ms: number, keys: { key: string, help: string }[], pointer: string | null }} RealTime */

/**
 * @typedef {object} Offer
 * @property {string[]} seats
 * @property {boolean} hidden
 * @property {Agent[]} agents
 * @property {string[]} guests
 * @property {Brush[]} brushes
 * @property {string | null} editor_runs
 * @property {string[]} formats
 * @property {string | null} game_format
 * @property {{ name: string, help: string }[]} overlays
 * @property {string | null} [other_overlays]
 * @property {{ name: string, title: string, actions: string }[]} examples
 * @property {boolean} [solver]
 * @property {{ name: string, help: string, informed: boolean }[]} [methods]
 * @property {{ name: string, help: string }[]} [heuristics]
 * @property {Param[]} [controls]
 * @property {string | null} [turn_name] What a step is called, in a model that is played by turns.
 * @property {boolean} [reads_lines] Whether an action is a line of words.
 * @property {RealTime | null} [real_time]
 * @property {boolean} [picked] Whether a model's steps are picked on its picture, as a game's are.
 * @property {number | null} odds_trials How many trials its odds take, if it has any.
 * @property {boolean} post_mortem Whether a deal can be solved with its cards face up.
 * @property {boolean} [links] Whether its seats can be given links.
 * @property {boolean} [surveyed] Whether many runs of it make a histogram.
 * @property {{ stamps: string[], starters: string[], tools: { name: string, help: string }[] } | null} [plane]
 */

/**
 * @typedef {object} PlaneStatus
 * @property {[string, string][]} figures
 * @property {string} caption
 * @property {number} shrink
 * @property {number} speed
 * @property {boolean} running
 * @property {boolean} working
 * @property {boolean} following
 * @property {boolean} holding
 * @property {boolean} can_undo
 * @property {[string, unknown][] | null} findings
 */

/**
 * @typedef {object} PlaneFrame
 * @property {PlaneStatus} status
 * @property {string[] | null} plots
 * @property {number} columns
 * @property {number} dot
 * @property {[number, number]} hidden
 * @property {[number, number, number][]} palette
 */

/**
 * @typedef {object} Heading
 * @property {string} name
 * @property {string} title
 * @property {"game" | "puzzle" | "model" | "maker"} kind
 * @property {string} family
 * @property {string} summary
 */

/** @typedef {Heading & { rules: string, parameters: Param[] }} Entry */
/** @typedef {Entry & { offer: Offer }} Playable */

/** @typedef {{ spot: number } | { group: number[] } | { button: string }} Pick */
/** @typedef {{ action: string, picks: Pick[] }} Choice */
/** @typedef {{ label: string, value: number, most: number | null, owner: number | null, piece: string | null }} Gauge */
/** @typedef {{ start: number, seconds: number, hertz: number }} Tone */

/**
 * @typedef {object} Scene
 * @property {string | null} picture
 * @property {string[]} plots
 * @property {string[]} legend
 * @property {boolean} wraps
 * @property {boolean} sided Whether each seat has its own end of the board.
 * @property {Gauge[]} gauges
 * @property {Tone[]} sound
 * @property {Ask[]} asks Numbers and words that make actions.
 */

/** @typedef {{ label: string, prefix: string, keys: [number, string][], slots: number[] }} Ask */

/** @typedef {{ line: number, ply: number }} Place */
/** @typedef {number | "chance" | null} Turn */

/**
 * @typedef {object} Line
 * @property {number} after
 * @property {string[]} actions
 * @property {string[]} labels
 * @property {(number | null)[]} movers
 * @property {boolean[]} late
 * @property {(number | null)[]} numbers
 */

/**
 * @typedef {object} Shown
 * @property {number} line
 * @property {number} ply
 * @property {Turn} turn
 * @property {string} status
 * @property {string} position
 * @property {string | null} opening
 * @property {string | null} overlay_fault
 * @property {boolean} has_prelude
 * @property {Param[] | null} controls A model's controls, where their ranges depend on the position.
 * @property {Choice[]} choices
 * @property {{ unit: string, terms: { name: string, value: number }[] } | null} evaluation
 * @property {Scene} scene
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} entry
 * @property {string} spec
 * @property {string | null} seed
 * @property {string | null} from
 * @property {boolean} secret
 * @property {number | null} viewer
 * @property {{ name: string, player: string | null, agent: string, clock_ms: number | null }[]} seats
 * @property {{ start_ms: number, increment_ms: number, running: number | null } | null} clock
 * @property {number} ply
 * @property {Turn} turn
 * @property {string} status
 * @property {number[] | null} payoffs
 * @property {Line[]} lines
 * @property {{ seat: number, scene: Scene }[]} learners
 * @property {{ after: number, text: string }[]} comments
 * @property {Shown} shown
 */

/**
 * @typedef {object} Report
 * @property {number} mover
 * @property {string} unit
 * @property {number} depth
 * @property {number} nodes
 * @property {boolean} proven
 * @property {string[]} reasons
 * @property {number} seconds
 * @property {{ value: number, phrase: string, expectation: number | null, visits: number | null,
 *   actions: string[], labels: string[], turn: Choice[] }[]} lines
 */

/**
 * @typedef {object} Judgement
 * @property {number} ply
 * @property {number | null} seat
 * @property {string} action
 * @property {string} label
 * @property {string | null} best
 * @property {number | null} loss
 * @property {string} verdict
 * @property {string[]} line
 * @property {string[]} labels
 * @property {number | null} expectation
 */

/**
 * @typedef {object} TrainingSummary
 * @property {string} id
 * @property {string} file
 * @property {string} entry
 * @property {string[]} verdict
 * @property {string} [error] Why it cannot be read. There is then only `id` besides.
 */

/**
 * @typedef {object} Course
 * @property {{ learner: string, start: string, agent: string }} recipe
 * @property {number} games
 * @property {number} positions
 * @property {number} seconds
 * @property {object[]} rounds
 */

/** @typedef {TrainingSummary & { course: Course, plots: string[], weights: [string, number, number][] }} Training */

/**
 * @typedef {object} EventSummary
 * @property {string} id
 * @property {string | null} file
 * @property {Heading["kind"]} kind
 * @property {string} entry
 * @property {{ game: string, sprt: string | null }} plan
 * @property {string[]} names
 * @property {number} played
 * @property {number} planned
 * @property {boolean} running
 * @property {string} [error] Why it cannot be read. There is then only `id` besides.
 */

/**
 * @typedef {object} EventState
 * @property {{ sprt: { accepted: string | null } | null }} results
 * @property {string} panels
 * @property {string | null} failure
 * @property {string[]} formats
 * @property {{ number: number, players: string[], scene: Scene } | null} glimpse
 */

/** @typedef {[number | null, number | null]} SearchWindow An infinite end is null. */

/**
 * @typedef {object} TraceNode
 * @property {number} id
 * @property {number | null} parent
 * @property {string | null} action
 * @property {string} [label]
 * @property {string} position
 * @property {number | null} mover
 * @property {string} why
 * @property {number} pass
 * @property {number} visits
 * @property {number} omitted
 * @property {number} [value]
 * @property {SearchWindow} [window]
 * @property {number} [g]
 * @property {number} [h]
 * @property {number} [spot]
 * @property {boolean} [backward]
 */

/** @typedef {{ node: number, why: string, value?: number, window?: SearchWindow }} Step */

/**
 * @typedef {object} Trace
 * @property {string} [id]
 * @property {string} search
 * @property {boolean} typed
 * @property {string[]} seats
 * @property {TraceNode[]} nodes
 * @property {Step[]} steps
 * @property {number} omitted_nodes
 * @property {number} omitted_steps
 * @property {{ answer: string, nodes: number, seconds: number } | null} finding
 */

/**
 * What a page is given: where to draw, and a signal that it has been left.
 * @typedef {{ main: HTMLElement, signal: AbortSignal }} Visit
 */

export {};
