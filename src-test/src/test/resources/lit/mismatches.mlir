// RUN: not stride-opt --split-input-file --verify-diagnostics %s 2> %t | FileCheck %s --check-prefix=IR
// RUN: FileCheck %s --check-prefixes=CHECK,ALL < %t
// RUN: not stride-opt --split-input-file --verify-diagnostics=only-expected %s 2> %t
// RUN: FileCheck %s --implicit-check-not=unexpected < %t

// IR: func.func private @fine
// ALL-DAG: mlir:[[@LINE+3]]:1: error: unexpected error:
// CHECK-DAG: mlir:[[@LINE+1]]:4: error: expected warning was not produced
// expected-warning @+1 {{the severity differs}}
func.return

// -----

// CHECK-DAG: mlir:[[@LINE+1]]:4: error: expected error was not produced
// expected-error @unknown {{the error is in another chunk}}
func.func private @fine()

// -----

// ALL-DAG: mlir:[[@LINE+4]]:1: error: unexpected error:
// CHECK-DAG: mlir:[[@LINE+1]]:4: error: expected error was not produced
// expected-error @+1 {{the line differs}}

func.return
