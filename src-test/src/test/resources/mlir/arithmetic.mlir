// Every operation of arith, index and ub, and each shape of operation in math.
func.func @integers(%a: i32, %b: i32, %v: vector<2x4xi8>, %t: tensor<?xindex>, %c: i1) -> i32 {
  %0 = arith.addi %a, %b overflow<nsw, nuw> : i32
  %1 = arith.subi %v, %v overflow<nuw> {note = "kept"} : vector<2x4xi8>
  %2 = arith.muli %t, %t : tensor<?xindex>
  %3 = arith.shli %a, %b overflow<nsw> : i32
  %4 = arith.divsi %a, %b exact : i32
  %5 = arith.divui %a, %b : i32
  %6 = arith.shrsi %a, %b exact : i32
  %7 = arith.shrui %a, %b : i32
  %8 = arith.ceildivsi %a, %b : i32
  %9 = arith.ceildivui %a, %b : i32
  %10 = arith.floordivsi %a, %b : i32
  %11 = arith.remsi %a, %b : i32
  %12 = arith.remui %a, %b : i32
  %13 = arith.andi %a, %b : i32
  %14 = arith.ori %a, %b : i32
  %15 = arith.xori %a, %b : i32
  %16 = arith.maxsi %a, %b : i32
  %17 = arith.maxui %a, %b : i32
  %18 = arith.minsi %a, %b : i32
  %19 = arith.minui %a, %b : i32
  %sum, %carry = arith.addui_extended %v, %v : vector<2x4xi8>, vector<2x4xi1>
  %20:2 = arith.mulsi_extended %a, %b : i32
  %21:2 = arith.mului_extended %20#1, %20#0 : i32
  %22 = arith.cmpi uge, %v, %v : vector<2x4xi8>
  %23 = arith.select %c, %v, %1 : vector<2x4xi8>
  %24 = arith.select %22, %v, %1 : vector<2x4xi1>, vector<2x4xi8>
  %25 = arith.extsi %a : i32 to i64
  %26 = arith.extui %v : vector<2x4xi8> to vector<2x4xi16>
  %27 = arith.trunci %a overflow<nsw> : i32 to i8
  %28 = arith.index_cast %a : i32 to index
  %29 = arith.index_castui %t : tensor<?xindex> to tensor<?xi64>
  return %0 : i32
}

// -----
func.func @floats(%x: f32, %y: f32, %v: vector<[4]xf64>, %i: i32, %s: f8E8M0FNU, %n: f4E2M1FN) {
  %0 = arith.addf %x, %y fastmath<fast> : f32
  %1 = arith.subf %x, %y fastmath<nnan, reassoc> : f32
  %2 = arith.mulf %v, %v : vector<[4]xf64>
  %3 = arith.divf %x, %y : f32
  %4 = arith.remf %x, %y : f32
  %5 = arith.negf %x fastmath<nsz> : f32
  %6 = arith.maximumf %x, %y : f32
  %7 = arith.minimumf %x, %y : f32
  %8 = arith.maxnumf %x, %y : f32
  %9 = arith.minnumf %x, %y : f32
  %10 = arith.cmpf une, %x, %y fastmath<ninf> : f32
  %11 = arith.extf %x fastmath<contract> : f32 to f64
  %12 = arith.extf %x : f32 to f128
  %13 = arith.truncf %x toward_zero fastmath<afn> : f32 to f16
  %14 = arith.truncf %x : f32 to bf16
  %15 = arith.sitofp %i : i32 to f32
  %16 = arith.uitofp %i : i32 to f64
  %17 = arith.fptosi %x : f32 to i64
  %18 = arith.fptoui %x : f32 to i8
  %19 = arith.bitcast %x : f32 to i32
  %20 = arith.scaling_extf %n, %s : f4E2M1FN, f8E8M0FNU to f32
  %21 = arith.scaling_truncf %x, %s upward fastmath<nnan> : f32, f8E8M0FNU to f4E2M1FN
  %22 = math.sqrt %x fastmath<fast> : f32
  %23 = math.powf %x, %y : f32
  %24 = math.fma %v, %v, %v : vector<[4]xf64>
  %25 = math.fpowi %x, %i : f32, i32
  %26 = math.ipowi %i, %i : i32
  %27 = math.ctlz %i : i32
  %28 = math.isnan %v : vector<[4]xf64>
  %29:2 = math.sincos %x : f32
  %30 = math.clampf %x to [%y, %0] fastmath<nnan> : f32
  return
}

// -----
func.func @constants() {
  %0 = arith.constant 64 : index
  %1 = arith.constant 64 : index
  %2 = arith.constant -2 : i16
  %3 = arith.constant true
  %4 = arith.constant 0 : i1
  %5 = arith.constant {note} 255 : i8
  %6 = arith.constant 0.7 : f32
  %7 = arith.constant dense<[1, 2]> : vector<2xi64>
  %8 = arith.constant 170141183460469231731687303715884105727 : i128
  %9 = index.constant -3
  %10 = index.bool.constant true
  %11 = ub.poison : vector<2xi32>
  %12 = ub.poison <#ub.poison> : i32
  ub.unreachable
}

// -----
func.func @indices(%a: index, %b: index, %i: i32, %u: ui8) {
  %0 = index.add %a, %b
  %1 = index.sub %a, %b {note}
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.divu %a, %b
  %5 = index.ceildivs %a, %b
  %6 = index.ceildivu %a, %b
  %7 = index.floordivs %a, %b
  %8 = index.rems %a, %b
  %9 = index.remu %a, %b
  %10 = index.maxs %a, %b
  %11 = index.maxu %a, %b
  %12 = index.mins %a, %b
  %13 = index.minu %a, %b
  %14 = index.shl %a, %b
  %15 = index.shrs %a, %b
  %16 = index.shru %a, %b
  %17 = index.and %a, %b
  %18 = index.or %a, %b
  %19 = index.xor %a, %b
  %20 = index.cmp ule(%a, %b)
  %21 = index.casts %i : i32 to index
  %22 = index.castu %a : index to ui8
  %23 = index.sizeof
  return
}
