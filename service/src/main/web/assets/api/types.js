/** @file What we read of the replies. `openapi.yaml` describes them. */

/** @typedef {"llvm" | "mlir"} Language */

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning" | "remark"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} [pass]
 * @property {number} [line]
 * @property {number} [column]
 * @property {{file: string, line?: number}} [source]
 */

/**
 * @typedef {object} PassRun
 * @property {string} name
 * @property {number} micros
 * @property {boolean} changed
 * @property {number} operationsAfter
 * @property {Record<string, number>} counters
 * @property {Record<string, number>} declined
 */

/**
 * @typedef {object} Metrics
 * @property {number} parseMicros
 * @property {number} totalMicros
 * @property {number} operationsBefore
 * @property {number} operationsAfter
 * @property {PassRun[]} passes
 */

/** @typedef {"agreed" | "differs" | "inconclusive"} Verdict */

/**
 * @typedef {object} FunctionVerdict
 * @property {string} name
 * @property {Verdict} verdict
 * @property {boolean} proved
 * @property {number} runs
 * @property {{covered: number, total: number}} blocks
 * @property {string} [reason]
 * @property {{arguments: unknown[], buffers: RunBuffer[]}} [input]
 */

/**
 * @typedef {object} RunBuffer
 * @property {string} name
 * @property {string} [type]
 * @property {unknown[]} [values]
 * @property {number} [size]
 * @property {{offset: number, type: string, value: unknown}[]} [cells]
 */

/** @typedef {{outcome: string, detail: string, results: unknown[], output: string, buffers: RunBuffer[]}} Run */

/**
 * @typedef {object} Validation
 * @property {Verdict} verdict
 * @property {boolean} proved
 * @property {number} runs
 * @property {string} [reason]
 * @property {string} [pass]
 * @property {FunctionVerdict[]} functions
 */

/**
 * @typedef {object} Reply
 * @property {Language} language
 * @property {string} ir
 * @property {string} output
 * @property {Diagnostic[]} diagnostics
 * @property {{pass: string, function: string, line?: number, data: any}[]} analyses
 * @property {{pass: string, ir: string}[]} snapshots
 * @property {Validation} [validation]
 * @property {Metrics} metrics
 */

/** @typedef {{detail?: string, diagnostics?: Diagnostic[], validation?: Validation}} Problem */

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} description
 * @property {"boolean" | "integer" | "string"} type
 * @property {boolean | number | string} defaultValue
 * @property {string[]} [choices]
 */

/** @typedef {{name: string, description: string, languages: Language[], parameters: Parameter[]}} Pass */

/** @typedef {{title: string, description: string, name: string, passes: string, view: string, ir: string}} Example */

/**
 * An entry of the data of `print<delinearization>` and `print<da>`.
 * @typedef {object} Access
 * @property {string} operation
 * @property {number} [line]
 * @property {boolean} writes
 * @property {number[]} loops
 * @property {string} [base]
 * @property {string} [offset]
 * @property {number} [elementSize]
 * @property {string[]} [sizes]
 * @property {string[]} [subscripts]
 * @property {boolean} [valid]
 * @property {boolean} [guessed]
 */

/**
 * The data of `print<cfg>`.
 * @typedef {object} FlowChart
 * @property {FlowNode[]} nodes
 * @property {{name: string, line?: number, parent?: number}[]} loops
 */

/**
 * @typedef {object} FlowNode
 * @property {string} name
 * @property {string[]} operations
 * @property {number} accesses
 * @property {{node: number, when?: boolean, case?: string}[]} successors
 * @property {number} [loop]
 */

export {};
