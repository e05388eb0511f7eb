// RUN: stride-opt %s --cse --mlir-print-local-scope --mlir-disable-threading --verify-roundtrip | FileCheck %s
// RUN: stride-opt %s --mlir-print-local-scope --mlir-print-debuginfo | FileCheck %s --check-prefix=LOCATED
// RUN: stride-opt %s --cse --mlir-timing --mlir-pass-statistics -o /dev/null 2>&1 | FileCheck %s --check-prefix=REPORT
// RUN: not stride-opt %s --convert-to-llvm 2>&1 | FileCheck %s --check-prefix=LACKING

// The dumps are mlir-opt's, to the byte.
// RUN: stride-opt %s --cse --symbol-dce --mlir-print-ir-before=cse --mlir-print-ir-after-all 2> %t.ours
// RUN: mlir-opt %s --cse --symbol-dce --mlir-print-ir-before=cse --mlir-print-ir-after-all 2> %t.theirs
// RUN: diff %t.ours %t.theirs
// RUN: stride-opt %s --pass-pipeline='builtin.module(func.func(cse))' --mlir-print-ir-after=cse 2> %t.ours
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(cse))' --mlir-print-ir-after=cse --mlir-disable-threading 2> %t.theirs
// RUN: diff %t.ours %t.theirs

// CHECK-NOT:  #map
// CHECK:      %[[NEXT:.*]] = affine.apply affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: return %[[NEXT]], %[[NEXT]]

// CHECK:      #llvm.alias_scope<id = "s", domain = <id = "d">>

// LOCATED-NOT: #loc
// LOCATED:     return loc("{{.*}}dumps.mlir":

// REPORT: ... Pass statistics report ...
// REPORT: (S) 1 replaced
// REPORT: ... Execution time report ...
// REPORT: %)  CSE

// LACKING: 'convert-to-llvm' is a pass of mlir-opt {{.*}} | mlir-opt --convert-to-llvm

#next = affine_map<(d0) -> (d0 + 1)>
func.func @f(%a: index) -> (index, index) {
  %0 = affine.apply #next(%a)
  %1 = affine.apply #next(%a)
  return %0, %1 : index, index
}

func.func @g() attributes {scope = #llvm.alias_scope<id = "s", domain = <id = "d">>} {
  return
}
