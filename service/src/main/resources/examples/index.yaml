# The playground's examples, of which the first opens on a first visit. `view` is the pane to start in.
- file: clipped-sums.ll
  title: From clang -O0 to a loop nest
  passes: mem2reg,early-cse,simplifycfg,polly-canonicalize
  view: control-flow
  description: >-
    The boxes are the two loops, the region that the polyhedral passes take, and the branch on data inside it.
    Select a pass in the timeline to see its diff.
- file: locals.ll
  title: Stack variables to registers
  passes: mem2reg
  view: diff
  description: Two variables become phis, and a remark says why %peak stays in memory.
- file: redundancy.ll
  title: Scalar clean-up
  passes: dce,instsimplify,early-cse,simplifycfg,verify
  view: diff
  description: Step through the timeline to see dead code go, an identity fold, a repeated load vanish, and the branch become a select.
- file: invariants.ll
  title: Hoisting out of loops
  passes: loop-simplify,licm
  view: diff
  description: With restrict the sum lives in a register; in the second function the remarks name what may alias.
- file: smallest.ll
  title: A local array in a loop
  passes: loop-unroll-full,instsimplify,sroa
  view: diff
  description: Once the loop over the array is unrolled, its subscripts are constants, and its elements become registers.
- file: series.ll
  title: Closed forms and exit values
  passes: print<scalar-evolution>,lcssa,indvars
  view: diff
  description: Hover over %sum.0 for its recurrence, which replaces it after the loop. The second loop has no count.
- file: chosen-field.ll
  title: A pointer that a condition chooses
  passes: print<scalar-evolution>
  view: output
  description: Hover over %end. It has a closed form with the choice in it, so the loop has an exact count.
- file: flat-array.ll
  title: Subscripts from flat addresses
  passes: print<delinearization>,compare-delinearization
  view: output
  description: Hover over the store. Its rows of 32 are recovered from the steps of its address, with no type to help.
- file: wavefront.ll
  title: Dependences of a stencil
  passes: print<da>
  view: dependences
  description: Each arrow has its distance in the two loops. The outer loop carries them, so the inner one is parallel.
- file: rows.mlir
  title: Dependences in structured loops
  passes: print<loops>,print<da>
  view: dependences
  description: Here the outer loop is the parallel one. The control flow is drawn through affine.for and scf.if too.
- file: search.ll
  title: Loops, dominators and regions
  passes: print<cfg>,print<loops>,print<domtree>,print<postdomtree>,print<regions>
  view: control-flow
  description: The return leaves both loops at once. Compare the picture with the trees under Output.
- file: triangular.ll
  title: The polyhedral model
  passes: polly-canonicalize,print<polly-detect>,print<polly-scops>,print<polly-dependences>,print<polly-ast>,print<polly-nests>
  view: output
  description: The triangular solve has domains, a schedule and exact dependences. A remark says why the scatter has none.
- file: clipped-sums.ll
  title: Regenerating a loop nest
  passes: polly-canonicalize,polly-codegen
  view: control-flow
  description: A run-time check chooses between the new loops and the original ones. Press Check to run both versions.
- file: product.ll
  title: Optimising a matrix product
  passes: polly-canonicalize,print<polly-ast><optimize>,polly-opt
  view: output
  description: The nest is distributed, permuted, tiled and jammed. A remark names each step, and the listing shows the new loops.
- file: ping-pong.mlir
  title: Accesses through a selected buffer
  passes: split-selected-access
  view: diff
  description: Each access gets a branch, so that each copy names one buffer.
- file: pointers.mlir
  title: Pointers to affine subscripts
  passes: llvm-to-affine-access
  view: diff
  description: Three accesses become affine. A remark says why the one with a loaded index does not.
- file: flat-rows.mlir
  title: From flat subscripts to rows
  passes: llvm-to-affine-access,delinearize-indexing,print<da>
  view: diff
  description: The running index gets its closed form, and then each access has a row and a column.
- file: selected-product.mlir
  title: From selected pointers to register tiles
  passes: llvm-to-affine-access,print<polly-ast><optimize>,polly-opt
  view: output
  description: The accesses are split and raised, and then each choice of buffers gets a kernel of its own. Press Check to run both versions.
- file: cleanup.mlir
  title: Canonicalizing MLIR
  passes: canonicalize,cse,loop-invariant-code-motion
  view: diff
  description: The product is shared and hoisted. The division stays in the loop, and a remark says why.
- file: convolution.mlir
  title: From linalg to parallel loops
  passes: symbol-dce,convert-linalg-to-affine-loops,affine-parallelize<distinct-arguments>,lower-affine
  view: diff
  description: Step through the stages. The loops over the output become parallel, and a remark says why those over the window do not.
- file: halves.mlir
  title: Dependences through views
  passes: convert-linalg-to-loops,print<da>
  view: dependences
  description: Both operands are views of one buffer. The first copy is parallel, and the second is not, because its views overlap.
- file: vector-kernel.mlir
  title: Post-update addressing
  passes: pto-infer-vpto-vecscope,vpto-soft-postupdate
  view: diff
  description: The loop now carries two pointers, which the load and the store advance themselves.
