openapi: 3.1.0
info:
  title: Stride
  version: 0.1.0
  description: >-
    A compiler middle end as a web service. Post LLVM IR or MLIR with a list of passes, and get
    the transformed IR, diagnostics and metrics. Later versions add fields and routes, and keep these.
    Each reply has an `X-Request-Id`: the request's own if that is 1 to 128 letters, digits and `_.:-`, and else a new one.
servers:
  - url: /
paths:
  /v1/compile:
    post:
      operationId: compile
      security: [{}, {bearer: []}, {header: []}]
      summary: Read, verify, transform and print one module
      description: >-
        The fields may stand in the query, in a JSON body or in a multipart form. Any other body is
        the IR itself. Bodies may be gzipped in both directions. `<`, `>`, `{` and `}` need no
        escaping in the query.
      parameters:
        - name: passes
          in: query
          description: A pipeline, such as `mem2reg,print<loops>`. If it is repeated, the pipelines run one after the other.
          schema: {type: string}
        - {name: language, in: query, schema: {$ref: "#/components/schemas/Language"}}
        - {name: name, in: query, schema: {$ref: "#/components/schemas/Name"}}
        - {name: printFunction, in: query, schema: {$ref: "#/components/schemas/PrintFunction"}}
        - {name: passRemarks, in: query, schema: {$ref: "#/components/schemas/PassRemarks"}}
        - {name: timeoutMs, in: query, schema: {$ref: "#/components/schemas/Timeout"}}
        - {name: ignoreOptnone, in: query, schema: {$ref: "#/components/schemas/IgnoreOptnone"}}
        - {name: generic, in: query, schema: {$ref: "#/components/schemas/Generic"}}
        - {name: splitInputFile, in: query, schema: {$ref: "#/components/schemas/SplitInputFile"}}
        - {name: debugInfo, in: query, schema: {$ref: "#/components/schemas/DebugInfo"}}
        - {name: verifyEach, in: query, schema: {$ref: "#/components/schemas/VerifyEach"}}
        - {name: validate, in: query, schema: {$ref: "#/components/schemas/Validate"}}
        - {name: distinctMemrefs, in: query, schema: {$ref: "#/components/schemas/DistinctMemrefs"}}
        - {name: snapshots, in: query, schema: {$ref: "#/components/schemas/WithSnapshots"}}
        - {name: remarks, in: query, schema: {$ref: "#/components/schemas/WithRemarks"}}
        - {name: structured, in: query, schema: {$ref: "#/components/schemas/Structured"}}
        - {name: localScope, in: query, schema: {$ref: "#/components/schemas/LocalScope"}}
        - {name: keepGoing, in: query, schema: {$ref: "#/components/schemas/KeepGoing"}}
        - {name: verifyRoundtrip, in: query, schema: {$ref: "#/components/schemas/VerifyRoundtrip"}}
        - {name: printModuleScope, in: query, schema: {$ref: "#/components/schemas/PrintModuleScope"}}
        - {name: printBefore, in: query, schema: {$ref: "#/components/schemas/PrintBefore"}}
        - {name: printAfter, in: query, schema: {$ref: "#/components/schemas/PrintAfter"}}
        - {name: filterPrintFuncs, in: query, schema: {$ref: "#/components/schemas/FilterPrintFuncs"}}
        - {name: remarksPassed, in: query, schema: {$ref: "#/components/schemas/RemarksPassed"}}
        - {name: remarksMissed, in: query, schema: {$ref: "#/components/schemas/RemarksMissed"}}
        - {name: remarksAnalysis, in: query, schema: {$ref: "#/components/schemas/RemarksAnalysis"}}
        - {name: remarkCodes, in: query, schema: {$ref: "#/components/schemas/RemarkCodes"}}
        - {name: targetTriple, in: query, schema: {$ref: "#/components/schemas/TargetTriple"}}
        - {name: splitMarker, in: query, schema: {$ref: "#/components/schemas/SplitMarker"}}
        - {name: outputSplitMarker, in: query, schema: {$ref: "#/components/schemas/OutputSplitMarker"}}
        - &cacheControl
          name: Cache-Control
          in: header
          description: With `no-cache` or `no-store` the result cache is neither read nor written.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CompileRequest"}
            example:
              ir: "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n"
              passes: [instsimplify]
              options: {remarks: true}
          multipart/form-data:
            schema: {$ref: "#/components/schemas/CompileForm"}
            example: {ir: "define i32 @f(i32 %x) { %y = add i32 %x, 0  ret i32 %y }", passes: instsimplify}
          text/plain:
            schema: {type: string, description: The IR.}
            example: "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n"
            x-query: {passes: instsimplify}
          "*/*":
            schema: {type: string, description: "The IR, whatever the content type says."}
            example: "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n"
            x-query: {passes: instsimplify}
      responses:
        "200":
          description: The pipeline ran and its result is valid.
          headers:
            Stride-Warnings:
              description: In a text reply, the codes of the warnings, if there are any.
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CompileResponse"}
            text/plain:
              schema: {type: string, description: "`output` if a printing pass ran, else `ir`."}
            application/sarif+json: &sarif
              schema: {type: object, description: The diagnostics as a log of SARIF 2.1.0.}
        "400": &malformed
          description: The request is malformed, or names an unknown field, option, pass or parameter.
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
            text/plain:
              schema:
                type: string
                description: "`name:line:column: error: message`, with the line and a caret."
            application/sarif+json: *sarif
        "401": &unauthorized
          description: API keys are configured, and the request has none of them.
          content: *problem
        "408": &slow
          description: The body did not arrive in time.
          content: *problem
        "413": &large
          description: The body is too large once unzipped.
          content: *problem
        "422": &invalid
          description: >-
            The IR does not parse or verify, is not text, nests too deeply, or grows past the memory
            budget.
          content: *problem
        "429": &limited
          description: The client has exceeded the configured rate.
          headers:
            Retry-After:
              required: true
              description: How many seconds to wait.
              schema: {type: integer}
          content: *problem
        "500": &fault
          description: A fault of the compiler, or a failed validation. The reply names the pass and holds no IR.
          content: *problem
        "503": &busy
          description: The queue is full or took most of the request's time, the memory for requests is taken, or the service is stopping.
          headers:
            Retry-After:
              required: true
              description: How many seconds to wait.
              schema: {type: integer}
          content: *problem
        "504": &late
          description: The deadline passed. The reply names what was running and what had finished.
          content: *problem
  /v1/batch:
    post:
      operationId: batch
      security: [{}, {bearer: []}, {header: []}]
      summary: Compile many modules, and stream the results
      description: One member's failure spoils no other. Each member waits for a worker and for memory, and its deadline starts when its turn comes.
      parameters: [*cacheControl]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [requests]
              properties:
                requests: {type: array, maxItems: 10000, items: {$ref: "#/components/schemas/CompileRequest"}}
            example:
              requests:
                - ir: "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n"
                  passes: [instsimplify]
      responses:
        "200":
          description: A line for each member, as it ends.
          content:
            application/x-ndjson:
              schema: {$ref: "#/components/schemas/BatchLine"}
        "400": *malformed
        "401": *unauthorized
        "408": *slow
        "413": *large
        "429": *limited
        "500": *fault
        "503": *busy
  /v1/run:
    post:
      operationId: run
      security: [{}, {bearer: []}, {header: []}]
      summary: Interpret one function
      description: >-
        The fields may stand in a JSON body, a multipart form or the query. Any other body is the IR itself.
        In a form or a query, `arguments` and `buffers` are written as JSON.
      parameters:
        - {name: function, in: query, schema: {type: string}}
        - {name: arguments, in: query, schema: {type: string}}
        - {name: buffers, in: query, schema: {type: string}}
        - {name: trace, in: query, schema: {type: boolean, default: false}}
        - {name: language, in: query, schema: {$ref: "#/components/schemas/Language"}}
        - {name: timeoutMs, in: query, schema: {$ref: "#/components/schemas/Timeout"}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RunRequest"}
            example:
              ir: "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n"
              function: f
              arguments: [7]
          multipart/form-data:
            schema: {$ref: "#/components/schemas/RunRequest"}
            example: {ir: "define i32 @f(i32 %x) { %y = add i32 %x, 0  ret i32 %y }", function: f, arguments: [7]}
            encoding: {arguments: {contentType: application/json}, buffers: {contentType: application/json}}
          "*/*":
            schema: {type: string, description: The IR.}
            example: "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n"
            x-query: {function: f, arguments: "[7]"}
      responses:
        "200":
          description: The function was run. `outcome` says what came of it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RunResponse"}
        "400": *malformed
        "401": *unauthorized
        "408": *slow
        "413": *large
        "422": *invalid
        "429": *limited
        "500": *fault
        "503": *busy
        "504": *late
  /v1/compare:
    post:
      operationId: compare
      security: [{}, {bearer: []}, {header: []}]
      summary: Run the functions that two modules share on the same generated inputs
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CompareRequest"}
            example:
              before: "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n"
              after: "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n"
          multipart/form-data:
            schema: {$ref: "#/components/schemas/CompareRequest"}
            example:
              before: "define i32 @f(i32 %x) { %y = add i32 %x, 0  ret i32 %y }"
              after: "define i32 @f(i32 %x) { ret i32 %x }"
      responses:
        "200":
          description: The modules were compared. `verdict` says what came of it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Comparison"}
        "400": *malformed
        "401": *unauthorized
        "408": *slow
        "413": *large
        "422": *invalid
        "429": *limited
        "500": *fault
        "503": *busy
        "504": *late
  /v1/command:
    post:
      operationId: command
      security: [{}, {bearer: []}, {header: []}]
      summary: Run stride-opt for the shell command
      description: >-
        The script at `/stride-opt` calls this. Other programs should use the routes above, because the fields
        and the reply may change together with that script.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                arguments: {type: string, description: "The command line. Each argument stands in double quotes, with a backslash before a quote or a backslash."}
                step: {enum: [check, whole, begin, member, finish], default: check}
                directory: {type: string, description: The working directory.}
                name: {type: string, description: The name of the input that follows.}
                relative: {type: string, description: The name of its result in an output folder.}
                input: {type: string}
                error: {type: string, description: "In place of `input`, a word for why it cannot be sent."}
                files: {type: string, description: "For `begin`, the names of all results. A NUL ends each."}
                outcomes: {type: string, description: "For `finish`, what the replies to the members gave as `outcome`."}
            example:
              arguments: '"-S""-passes=instsimplify"'
              step: whole
              input: "define i32 @f(i32 %x) { %y = add i32 %x, 0  ret i32 %y }"
      responses:
        "200":
          description: >-
            What to print and write, and the exit code. Each line has a word and a number, and most are
            followed by that many bytes. After the line `result`, all the rest is the result. No line names a file or a program.
          content:
            application/octet-stream:
              schema: {type: string}
        "400": *malformed
        "401": *unauthorized
        "408": *slow
        "413": *large
        "429": *limited
        "500": *fault
        "503": *busy
  /v1/command/cc:
    post:
      operationId: planCompilation
      security: [{}, {bearer: []}, {header: []}]
      summary: Read a compiler's command line for the shell command
      description: The script calls this for `stride-opt cc`. It may change together with that script.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                arguments: {type: string, description: The compiler and its arguments, quoted as for `/v1/command`.}
            example: {arguments: '"clang""-O2""-c""a.c"'}
      responses:
        "200":
          description: Which arguments are sources to optimise. Each line has a fixed word and a number.
          content:
            text/plain:
              schema: {type: string}
        "400": *malformed
        "401": *unauthorized
        "408": *slow
        "413": *large
        "429": *limited
        "500": *fault
        "503": *busy
  /v1/passes:
    get:
      operationId: listPasses
      summary: List the passes
      responses:
        "200":
          description: Every pass that a pipeline can name.
          content:
            application/json:
              schema:
                type: array
                items: {$ref: "#/components/schemas/Pass"}
  /v1/examples:
    get:
      operationId: listExamples
      summary: List the playground's examples
      responses:
        "200":
          description: At least one for each pass.
          content:
            application/json:
              schema:
                type: array
                items: {$ref: "#/components/schemas/Example"}
  /:
    get:
      operationId: getPlayground
      summary: Open the playground
      responses:
        "200":
          description: A page, which loads nothing from another host.
          content:
            text/html:
              schema: {type: string}
  /docs:
    get:
      operationId: browseContract
      summary: Browse this document
      responses:
        "200":
          description: A page, which loads nothing from another host.
          content:
            text/html:
              schema: {type: string}
  /openapi.yaml:
    get:
      operationId: getContract
      summary: Get this document
      responses:
        "200":
          description: This document.
          content:
            application/yaml:
              schema: {type: string}
  /stride-opt:
    get:
      operationId: getShellCommand
      summary: Get the command, for a POSIX shell with curl
      responses:
        "200":
          description: The script `stride-opt`.
          content:
            text/plain:
              schema: {type: string}
  /stride-opt.jar:
    get:
      operationId: getCommand
      summary: Get the command, for Java
      responses:
        "200":
          description: "`stride-opt`, for `java -jar`."
          content:
            application/java-archive:
              schema: {type: string, contentMediaType: application/java-archive}
  /actuator/health/liveness:
    get:
      operationId: liveness
      summary: Ask whether the process works
      responses: &health
        "200":
          description: Yes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
        "503":
          description: No.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
  /actuator/health/readiness:
    get:
      operationId: readiness
      summary: Ask whether the service takes requests
      responses: *health
  /actuator/prometheus:
    get:
      operationId: metrics
      summary: Get the metrics
      responses:
        "200":
          description: The metrics in Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: Needed only where API keys are configured.}
    header: {type: apiKey, in: header, name: X-API-Key, description: The same key in another header.}
  schemas:
    Language:
      type: string
      enum: [llvm, mlir]
      description: Told from the text if it is not given.
    Name:
      type: string
      maxLength: 1024
      default: input
      description: The file name that diagnostics use.
    PrintFunction:
      type: string
      description: The only function that printing passes look at, without its `@`.
    PassRemarks:
      type: string
      maxLength: 1024
      description: >-
        Give the remarks of just the passes in whose names this pattern is found, with or without `remarks`.
        It has alternatives between `|` or `,`, each with `^`, `$` and up to two `.*`. Each must match some pass.
    Timeout:
      type: integer
      minimum: 1
      maximum: 60000
      default: 10000
      description: Milliseconds from when the body has been read, time in the queue included. A longer one gives a comparison or validation more steps.
    IgnoreOptnone:
      type: boolean
      default: false
      description: Transform `optnone` functions too, and drop that attribute.
    VerifyEach:
      type: boolean
      default: false
      description: Verify after every pass. The input and the result are always verified.
    Validate:
      type: boolean
      default: false
      description: Run the functions that the passes changed, before and after, and compare.
    DistinctMemrefs:
      type: boolean
      default: false
      description: When comparing or validating, assume that the memref arguments of a function never overlap.
    WithSnapshots:
      type: boolean
      default: false
      description: Return the IR after each pass that changed it.
    WithRemarks:
      type: boolean
      default: false
      description: Say why each candidate was or was not rewritten.
    Generic:
      type: boolean
      default: false
      description: Print MLIR in the generic form.
    SplitInputFile:
      type: boolean
      default: false
      description: Compile each chunk of MLIR between `// -----` markers alone. The rest of a marker's line belongs to the next chunk.
    DebugInfo:
      type: boolean
      default: false
      description: Print MLIR with its locations.
    Structured:
      type: boolean
      default: false
      description: Return what printing passes find as data too, in `analyses`.
    LocalScope:
      type: boolean
      default: false
      description: Print MLIR without aliases, except for those that the text of an unknown dialect refers to.
    KeepGoing:
      type: boolean
      default: false
      description: For MLIR, answer 200 although chunks have errors. Those are in `diagnostics`, and such a chunk has no result.
    VerifyRoundtrip:
      type: boolean
      default: false
      description: Check that the input is the same after it has been printed and read again. If it is not, the reply is a 500.
    PrintModuleScope:
      type: boolean
      default: false
      description: Let the snapshots of `printBefore` and `printAfter` show the whole module.
    PrintBefore:
      type: string
      description: Return the IR before these passes in `snapshots`. Names stand between commas, and `*` means all.
    PrintAfter:
      type: string
      description: Return the IR after these passes likewise. With the option `snapshots`, only if they changed it.
    FilterPrintFuncs:
      type: string
      description: The only functions of LLVM IR that those snapshots show, between commas.
    RemarksPassed:
      type: string
      description: Like `passRemarks`, for only the remarks on what was rewritten.
    RemarksMissed:
      type: string
      description: Like `passRemarks`, for only the remarks on what was left alone.
    RemarksAnalysis:
      type: string
      description: Like `passRemarks`, for only the remarks on what printing passes found.
    RemarkCodes:
      type: string
      description: Give the remarks that have these codes, between commas. A code that no remark or warning has is a 400.
    TargetTriple:
      type: string
      description: The target of LLVM IR, in place of the one that the module names.
    SplitMarker:
      type: string
      description: The marker at which `splitInputFile` splits, in place of `// -----`.
    OutputSplitMarker:
      type: string
      description: The line between the results of chunks, in place of `// -----`.
    CompileRequest:
      type: object
      additionalProperties: false
      required: [ir]
      properties:
        ir: {type: string}
        passes:
          description: Pipelines in the syntax of opt or mlir-opt, which run one after the other.
          oneOf:
            - {type: array, items: {type: string}}
            - {type: string}
        language: {$ref: "#/components/schemas/Language"}
        name: {$ref: "#/components/schemas/Name"}
        printFunction: {$ref: "#/components/schemas/PrintFunction"}
        passRemarks: {$ref: "#/components/schemas/PassRemarks"}
        timeoutMs: {$ref: "#/components/schemas/Timeout"}
        options:
          type: object
          additionalProperties: false
          properties:
            ignoreOptnone: {$ref: "#/components/schemas/IgnoreOptnone"}
            generic: {$ref: "#/components/schemas/Generic"}
            splitInputFile: {$ref: "#/components/schemas/SplitInputFile"}
            debugInfo: {$ref: "#/components/schemas/DebugInfo"}
            verifyEach: {$ref: "#/components/schemas/VerifyEach"}
            validate: {$ref: "#/components/schemas/Validate"}
            distinctMemrefs: {$ref: "#/components/schemas/DistinctMemrefs"}
            snapshots: {$ref: "#/components/schemas/WithSnapshots"}
            remarks: {$ref: "#/components/schemas/WithRemarks"}
            structured: {$ref: "#/components/schemas/Structured"}
            localScope: {$ref: "#/components/schemas/LocalScope"}
            keepGoing: {$ref: "#/components/schemas/KeepGoing"}
            verifyRoundtrip: {$ref: "#/components/schemas/VerifyRoundtrip"}
            printModuleScope: {$ref: "#/components/schemas/PrintModuleScope"}
        settings:
          type: object
          additionalProperties: false
          properties:
            printBefore: {$ref: "#/components/schemas/PrintBefore"}
            printAfter: {$ref: "#/components/schemas/PrintAfter"}
            filterPrintFuncs: {$ref: "#/components/schemas/FilterPrintFuncs"}
            remarksPassed: {$ref: "#/components/schemas/RemarksPassed"}
            remarksMissed: {$ref: "#/components/schemas/RemarksMissed"}
            remarksAnalysis: {$ref: "#/components/schemas/RemarksAnalysis"}
            remarkCodes: {$ref: "#/components/schemas/RemarkCodes"}
            targetTriple: {$ref: "#/components/schemas/TargetTriple"}
            splitMarker: {$ref: "#/components/schemas/SplitMarker"}
            outputSplitMarker: {$ref: "#/components/schemas/OutputSplitMarker"}
    CompileForm:
      type: object
      additionalProperties: false
      required: [ir]
      properties:
        ir: {type: string, contentMediaType: text/plain}
        passes: {type: string}
        language: {$ref: "#/components/schemas/Language"}
        name: {$ref: "#/components/schemas/Name"}
        printFunction: {$ref: "#/components/schemas/PrintFunction"}
        passRemarks: {$ref: "#/components/schemas/PassRemarks"}
        timeoutMs: {$ref: "#/components/schemas/Timeout"}
        ignoreOptnone: {$ref: "#/components/schemas/IgnoreOptnone"}
        generic: {$ref: "#/components/schemas/Generic"}
        splitInputFile: {$ref: "#/components/schemas/SplitInputFile"}
        debugInfo: {$ref: "#/components/schemas/DebugInfo"}
        verifyEach: {$ref: "#/components/schemas/VerifyEach"}
        validate: {$ref: "#/components/schemas/Validate"}
        distinctMemrefs: {$ref: "#/components/schemas/DistinctMemrefs"}
        snapshots: {$ref: "#/components/schemas/WithSnapshots"}
        remarks: {$ref: "#/components/schemas/WithRemarks"}
        structured: {$ref: "#/components/schemas/Structured"}
        localScope: {$ref: "#/components/schemas/LocalScope"}
        keepGoing: {$ref: "#/components/schemas/KeepGoing"}
        verifyRoundtrip: {$ref: "#/components/schemas/VerifyRoundtrip"}
        printModuleScope: {$ref: "#/components/schemas/PrintModuleScope"}
        printBefore: {$ref: "#/components/schemas/PrintBefore"}
        printAfter: {$ref: "#/components/schemas/PrintAfter"}
        filterPrintFuncs: {$ref: "#/components/schemas/FilterPrintFuncs"}
        remarksPassed: {$ref: "#/components/schemas/RemarksPassed"}
        remarksMissed: {$ref: "#/components/schemas/RemarksMissed"}
        remarksAnalysis: {$ref: "#/components/schemas/RemarksAnalysis"}
        remarkCodes: {$ref: "#/components/schemas/RemarkCodes"}
        targetTriple: {$ref: "#/components/schemas/TargetTriple"}
        splitMarker: {$ref: "#/components/schemas/SplitMarker"}
        outputSplitMarker: {$ref: "#/components/schemas/OutputSplitMarker"}
    CompileResponse:
      type: object
      required: [version, language, ir, output, diagnostics, analyses, snapshots, metrics]
      properties:
        version: {type: string}
        language: {$ref: "#/components/schemas/Language"}
        ir: {type: string, description: The transformed module.}
        output: {type: string, description: What the printing passes wrote.}
        diagnostics: {type: array, items: {$ref: "#/components/schemas/Diagnostic"}}
        analyses:
          type: array
          items:
            type: object
            required: [pass, function, data]
            properties:
              pass: {type: string}
              function: {type: string}
              line: {type: integer, minimum: 1, description: Where the function starts in the posted text.}
              data:
                type: object
                description: >-
                  Its shape depends on the pass. In that of `print<da>`, a dependence that is only assumed has `assumed` and says
                  in `unproved` what could not be shown, and a loop that may end early has `earlyExit` beside `parallel`.
        snapshots:
          type: array
          items:
            type: object
            required: [pass, ir]
            properties:
              pass: {type: string}
              ir: {type: string}
              function: {type: string, description: The one function of LLVM IR that it shows.}
              before: {type: boolean, description: It is present and true before the pass.}
        validation: {$ref: "#/components/schemas/Comparison"}
        metrics: {$ref: "#/components/schemas/Metrics"}
    RunRequest:
      type: object
      additionalProperties: false
      required: [ir, function]
      properties:
        ir: {type: string}
        function: {type: string}
        arguments: {type: array, items: {$ref: "#/components/schemas/Value"}}
        buffers: {type: array, items: {$ref: "#/components/schemas/Buffer"}}
        trace: {type: boolean, default: false, description: "List the first 10,000 accesses to memory."}
        language: {$ref: "#/components/schemas/Language"}
        timeoutMs: {$ref: "#/components/schemas/Timeout"}
    Value:
      description: >-
        A number; a truth value; a string, such as `poison`, `nan` or bits in hexadecimal; an array, for a
        vector, an aggregate or the contents of a new buffer; null, for a null pointer; or an object with
        `buffer` and `offset`, for a pointer, and with `sizes` too, for a memref.
    Buffer:
      type: object
      required: [name]
      properties:
        name: {type: string, description: A name that starts with `@` is a global of the module.}
        size: {type: integer, minimum: 0, description: In bytes.}
        type: {type: string, description: Of the values.}
        values: {type: array, items: {$ref: "#/components/schemas/Value"}}
        cells:
          type: array
          items:
            type: object
            required: [offset, type]
            properties:
              offset: {type: integer, minimum: 0}
              type: {type: string}
              value: {$ref: "#/components/schemas/Value"}
        freed: {type: boolean, description: Only in a reply.}
    RunResponse:
      type: object
      required: [version, language, outcome, detail, results, buffers, output, errorOutput, steps, diagnostics, metrics]
      properties:
        version: {type: string}
        language: {$ref: "#/components/schemas/Language"}
        outcome: {type: string, enum: [returned, threw, exited, undefined, unsupported, exhausted]}
        detail: {type: string}
        results: {type: array, items: {$ref: "#/components/schemas/Value"}}
        buffers: {type: array, items: {$ref: "#/components/schemas/Buffer"}}
        output: {type: string, description: 'What was printed to `stdout`. A byte that is not UTF-8 is an escape such as `\E9`.'}
        errorOutput: {type: string, description: What was printed to `stderr`.}
        steps: {type: integer, minimum: 0}
        trace:
          type: object
          required: [count, accesses]
          properties:
            count: {type: integer, minimum: 0}
            accesses:
              type: array
              items:
                type: object
                required: [kind, buffer, offset, size, line]
                properties:
                  kind: {type: string, enum: [read, write]}
                  buffer: {type: string}
                  offset: {type: integer}
                  size: {type: integer}
                  line: {type: integer}
        diagnostics: {type: array, items: {$ref: "#/components/schemas/Diagnostic"}}
        metrics: {$ref: "#/components/schemas/Metrics"}
    CompareRequest:
      type: object
      additionalProperties: false
      required: [before, after]
      properties:
        before: {type: string}
        after: {type: string}
        distinctMemrefs: {$ref: "#/components/schemas/DistinctMemrefs"}
        language: {$ref: "#/components/schemas/Language"}
        timeoutMs: {$ref: "#/components/schemas/Timeout"}
    Verdict:
      type: string
      enum: [agreed, differs, inconclusive]
    Comparison:
      type: object
      required: [verdict, proved, runs, functions, onlyBefore, onlyAfter]
      properties:
        verdict: {$ref: "#/components/schemas/Verdict"}
        proved: {type: boolean, description: Whether the verdict is `agreed` and every function was proved.}
        runs: {type: integer, minimum: 0}
        reason: {type: string}
        pass: {type: string, description: "In a failed validation, the pass at fault."}
        functions:
          type: array
          description: >-
            An exported function that is gone, or an exported constant or variable that changed, has an entry too.
            It is `differs`, with a reason, no runs, no blocks and no `input`.
          items:
            type: object
            required: [name, verdict, proved, runs, blocks]
            properties:
              name: {type: string}
              verdict: {$ref: "#/components/schemas/Verdict"}
              proved: {type: boolean, description: Whether a solver showed that no input differs.}
              runs: {type: integer, minimum: 0, description: On how many inputs the two agreed.}
              blocks:
                type: object
                description: The blocks of the original that those runs reached, and the first 20 that they did not.
                required: [covered, total, missed]
                properties:
                  covered: {type: integer, minimum: 0}
                  total: {type: integer, minimum: 0}
                  missed: {type: array, items: {type: string}}
              reason: {type: string}
              input:
                type: object
                description: What shows the difference, as `/v1/run` takes it.
                required: [arguments, buffers]
                properties:
                  arguments: {type: array, items: {$ref: "#/components/schemas/Value"}}
                  buffers: {type: array, items: {$ref: "#/components/schemas/Buffer"}}
              line: {type: integer, minimum: 1}
              column: {type: integer, minimum: 1}
        onlyBefore: {type: array, items: {type: string}}
        onlyAfter: {type: array, items: {type: string}}
        diagnostics: {type: array, items: {$ref: "#/components/schemas/Diagnostic"}}
        metrics: {$ref: "#/components/schemas/Metrics"}
    Diagnostic:
      type: object
      required: [severity, code, message]
      properties:
        severity: {type: string, enum: [error, warning, remark]}
        code: {type: string, description: "Stable, for programs to test."}
        message: {type: string}
        pass: {type: string}
        line: {type: integer, minimum: 1, description: In the posted text.}
        column: {type: integer, minimum: 1, description: In Unicode characters.}
        source:
          type: object
          description: The place that debug information gives.
          required: [file]
          properties:
            file: {type: string}
            line: {type: integer, minimum: 1}
            column: {type: integer, minimum: 1}
    Metrics:
      type: object
      required:
        - cached
        - queueMicros
        - parseMicros
        - verifyMicros
        - printMicros
        - totalMicros
        - operationsBefore
        - operationsAfter
        - passes
      properties:
        cached: {type: boolean, description: "Whether this is the result of an earlier, equal request of the same client. The times are then that one's."}
        queueMicros: {type: integer, minimum: 0}
        parseMicros: {type: integer, minimum: 0}
        verifyMicros: {type: integer, minimum: 0}
        executeMicros: {type: integer, minimum: 0, description: Running and comparing functions.}
        printMicros: {type: integer, minimum: 0}
        totalMicros: {type: integer, minimum: 0, description: All of the above and the passes.}
        operationsBefore:
          type: integer
          minimum: 0
          description: Operations, without debug records, functions and modules.
        operationsAfter: {type: integer, minimum: 0}
        passes:
          type: array
          description: The passes that finished.
          items:
            type: object
            required: [name, micros, changed, operationsAfter, counters, declined]
            properties:
              name: {type: string}
              micros: {type: integer, minimum: 0}
              changed: {type: boolean}
              operationsAfter: {type: integer, minimum: 0}
              counters: {type: object, additionalProperties: {type: integer}}
              declined:
                type: object
                description: How many candidates were left alone, by the code of the reason.
                additionalProperties: {type: integer}
    Problem:
      type: object
      description: RFC 9457, with the diagnostics and metrics as far as the work got.
      required: [type, title, status, detail, diagnostics]
      properties:
        type:
          type: string
          enum:
            - urn:stride:problem:bad-request
            - urn:stride:problem:unauthorized
            - urn:stride:problem:not-found
            - urn:stride:problem:method-not-allowed
            - urn:stride:problem:slow-upload
            - urn:stride:problem:too-large
            - urn:stride:problem:invalid-ir
            - urn:stride:problem:rate-limited
            - urn:stride:problem:internal-error
            - urn:stride:problem:overloaded
            - urn:stride:problem:timeout
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        diagnostics: {type: array, items: {$ref: "#/components/schemas/Diagnostic"}}
        validation: {$ref: "#/components/schemas/Comparison"}
        metrics: {$ref: "#/components/schemas/Metrics"}
    BatchLine:
      type: object
      description: Beside these it has the fields of a `CompileResponse` if `status` is 200, and else those of a `Problem`.
      required: [index, status]
      additionalProperties: true
      properties:
        index: {type: integer, minimum: 0, description: "The member's place in `requests`, from 0."}
        status: {type: integer, description: What `/v1/compile` would have answered.}
        retryAfter: {type: integer, description: "With 429 and 503, how many seconds to wait."}
    Pass:
      type: object
      required: [name, description, languages, parameters, counters]
      properties:
        name: {type: string}
        description: {type: string}
        languages: {type: array, items: {$ref: "#/components/schemas/Language"}}
        counters: {type: array, items: {type: string}}
        parameters:
          type: array
          items:
            type: object
            required: [name, description, type, defaultValue]
            properties:
              name: {type: string}
              description: {type: string}
              type: {type: string, enum: [boolean, integer, string]}
              defaultValue: {type: [boolean, integer, string]}
              choices: {type: array, items: {type: string}, description: The values that a string may have.}
    Example:
      type: object
      required: [title, description, name, passes, view, ir]
      properties:
        title: {type: string}
        description: {type: string, description: What to look at.}
        name: {$ref: "#/components/schemas/Name"}
        passes: {type: string}
        view:
          type: string
          enum: [ir, diff, output, control-flow, dependences]
          description: The pane of the playground that shows it best.
        ir: {type: string}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string}
